import {
  each,
  fields,
  flag,
  listOf,
  oneOf,
  table,
  text,
  texts,
  unless,
  wholeNumber,
} from '../common/validation.js';

const textOrTexts = unless((value) => typeof value === 'string', texts);

const matching = {
  ...each(text, ['mcpName', 'argsPattern', 'commandRegex']),
  ...each(textOrTexts, ['toolName', 'commandPrefix']),
  modes: listOf(oneOf('default', 'autoEdit', 'yolo', 'plan')),
  toolAnnotations: table,
};

const rule = fields(
  {
    ...matching,
    ...each(text, ['subagent', 'denyMessage', 'deny_message']),
    ...each(flag, [
      'interactive',
      'allowRedirection',
      'allow_redirection',
      'allowCommandSubstitution',
      'allow_command_substitution',
    ]),
    decision: oneOf('deny', 'ask_user', 'allow'),
    priority: wholeNumber(0, 999),
  },
  { required: ['toolName', 'decision', 'priority'] },
);

const safetyChecker = fields(
  { ...matching, checker: table },
  { required: ['toolName', 'checker'] },
);

/** One rule that does not fit costs every rule of its file. */
export const validatePolicy = fields({ rule: listOf(rule), safety_checker: listOf(safetyChecker) });

/** Inside the settings, a wrong type is only a warning. */
export const validateSettings = table;
