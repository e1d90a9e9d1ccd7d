import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import type { Terms } from '../../../model/contract.js';
import { describeCommands } from './request.js';

export const PLAN_TOOL = 'show_exec_plan';
export const RUN_TOOL = 'run_contract_command';
export const STATUS_TOOL = 'contract_status';

/** The three tools, as the model is told of them. */
export function toolsOf(terms: Terms): Tool[] {
  const takesCommand: Tool['inputSchema'] = {
    type: 'object',
    properties: {
      command: {
        type: 'array',
        items: { type: 'string' },
        description: `The program and its arguments, one word each. ${describeCommands(terms)}`,
      },
    },
    required: ['command'],
    additionalProperties: false,
  };

  return [
    {
      name: PLAN_TOOL,
      description: `Shows how a command of the contract "${terms.name}" would run, without running it.`,
      inputSchema: takesCommand,
      annotations: { readOnlyHint: true },
    },
    {
      name: RUN_TOOL,
      description:
        `Runs a command of the contract "${terms.name}" in the project's folder, with the secrets ` +
        'that it needs. Use this rather than a shell. Secrets in the output are redacted.',
      inputSchema: takesCommand,
      annotations: { readOnlyHint: false },
    },
    {
      name: STATUS_TOOL,
      description: `Counts the commands, secrets and runs of the contract "${terms.name}".`,
      inputSchema: { type: 'object', properties: {}, additionalProperties: false },
      annotations: { readOnlyHint: true },
    },
  ];
}
