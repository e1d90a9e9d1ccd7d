import { getBooleanInput, getInput, getMultilineInput } from '@actions/core';
import type { CheckId } from '../../model/check-ids.js';
import { parseCheckIds } from '../../checks/parse-ids.js';
import { Failure } from '../../lib/failure.js';
import { parseRequirement, type Requirement } from '../../checks/shared-policies/requirement.js';

/** The inputs of action.yml, with the same defaults. */
export interface Inputs {
  paths: string[];
  strict: boolean;
  fail: boolean;
  failOn: CheckId[];
  approvers: string[];
  approversToken: string;
  onlyNew: boolean;
  fix: boolean;
  fixBranch: string;
  labels: string[];
  required: Requirement[];
  update: boolean;
  policyToken: string;
  comment: boolean;
  issue: boolean;
  probe: boolean;
  token: string;
}

/** What `git check-ref-format` refuses, and a ref given where a branch name is meant. */
const NOT_A_BRANCH =
  /[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(?:^|\/)\.|\.lock(?:\/|$)|^[-/]|[./]$|^refs\//u;

export function readInputs(serverUrl: string): Inputs {
  const paths = lines('path');
  const token = getInput('github-token');
  return {
    paths: paths.length > 0 ? paths : ['.'],
    strict: flag('strict'),
    fail: flag('fail', true),
    failOn: parseCheckIds(getInput('fail-on'), 'fail-on'),
    approvers: approvers(),
    approversToken: getInput('approvers-token') || token,
    onlyNew: flag('only-new'),
    fix: flag('fix'),
    fixBranch: branch('fix-branch', 'checkrein/fix'),
    labels: list('labels'),
    required: lines('require').map((line) => parseRequirement(line, serverUrl)),
    update: flag('update'),
    policyToken: getInput('policy-token') || token,
    comment: flag('comment'),
    issue: flag('issue'),
    probe: flag('probe'),
    token,
  };
}

/** These are read apart, because the files are written even when another input is wrong. */
export function readReportFiles(): { json: string; sarif: string } {
  return { json: getInput('report-file'), sarif: getInput('sarif-file') };
}

/** An expression that comes out empty, such as an unset `inputs.fix`, means the default. */
function flag(name: string, fallback = false): boolean {
  if (getInput(name) === '') return fallback;
  try {
    return getBooleanInput(name);
  } catch {
    throw new Failure(`The input \`${name}\` must be true or false.`);
  }
}

function lines(name: string): string[] {
  return getMultilineInput(name).filter((line) => line !== '');
}

function list(name: string): string[] {
  const items = lines(name).flatMap((line) => line.split(',').map((item) => item.trim()));
  return [...new Set(items)].filter((item) => item !== '');
}

function approvers(): string[] {
  const names = list('approvers').flatMap((item) => item.split(/\s+/));
  if (names.every((name) => /^@?[\w-]+(?:\/[\w.-]+|\[bot\])?$/.test(name))) return names;
  throw new Failure(
    'The input `approvers` must list logins and teams, such as `octocat, @acme/security`.',
  );
}

function branch(name: string, fallback: string): string {
  const value = getInput(name) || fallback;
  if (NOT_A_BRANCH.test(value)) {
    throw new Failure(`The input \`${name}\` must be a branch name, such as \`${fallback}\`.`);
  }
  return value;
}
