import { each, fields, table, texts, validator } from '../common/validation.js';

export const validateConfig = validator(
  fields({ permissions: fields(each(texts, ['allow', 'ask', 'deny'])), mcpServers: table }),
);
