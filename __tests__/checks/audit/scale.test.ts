import { expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { CLAUDE, denying, geminiPolicy, loadedByGemini } from './support.js';

test('the one overridden rule is found among thousands', () => {
  const programs = Array.from({ length: 2000 }, (_, index) => `tool${index}`);
  const bash = Object.fromEntries([
    ...programs.map((program) => [`${program} drop *`, 'deny']),
    ...programs.map((program) => [`${program} list *`, 'allow']),
    ['tool7 *', 'allow'],
  ]);
  const inGemini = programs.flatMap((program) => [
    { commandPrefix: `${program} drop` },
    { commandPrefix: `${program} list`, decision: 'allow', priority: 950 },
  ]);
  const { findings } = repository({
    [CLAUDE]: denying(...programs.map((program) => `Bash(${program} drop *)`)),
    'opencode.json': { permission: { bash } },
    ...loadedByGemini(geminiPolicy(...inGemini)),
  }).check();

  expect(findings).toMatchObject([
    { check: 'rule-overridden', harness: 'opencode' },
    { check: 'harnesses-disagree', rule: 'deny command tool7 drop' },
  ]);
});
