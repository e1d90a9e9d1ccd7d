// Written by `npm run conformance`. Do not edit: a cell is here only because a run showed it.
import type { TestedTable } from './evidence.js';

export const TESTED: TestedTable = {};
