import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { nameOf, subjectOf } from '../../../conformance/calls.mjs';
import { scenarios } from '../../../conformance/suites/hand-written.mjs';
import { repository, ROOT } from '../../support/repository.js';
import { outcomesIn } from './support.js';

const OBSERVED = JSON.parse(fs.readFileSync(`${ROOT}/conformance/observed.json`, 'utf8'));
const AS_OBSERVED = { deny: 'denied', ask: 'asked', pass: 'ran' };

test.each(scenarios)(
  'explain predicts what $name really did',
  ({ agents: [agent], files, calls }) => {
    const outcomeOf = outcomesIn(repository(files), agent);
    const predicted = calls.map((call) => [
      nameOf(call),
      AS_OBSERVED[outcomeOf(call.kind, subjectOf(call))],
    ]);
    expect(Object.fromEntries(predicted)).toEqual(OBSERVED[agent]);
  },
);
