import { openOrigins, type Origins } from '../../checks/shared-policies/origins.js';
import { connection, type Connect } from './api/connection.js';
import { followCheckout, openCheckout, type Checkout } from './checkout.js';
import { readContext, type Context } from './event.js';
import { openHistory, type History } from './history.js';
import { readInputs, type Inputs } from './inputs.js';

/** What every part of one run of the Action works with. */
export interface Run {
  env: NodeJS.ProcessEnv;
  inputs: Inputs;
  context: Context;
  checkout: Checkout;
  /** These three contact nothing until they are used. */
  connect: Connect;
  history: History;
  origins: Origins;
}

export async function withRun<Result>(
  env: NodeJS.ProcessEnv,
  use: (run: Run) => Promise<Result>,
): Promise<Result> {
  const triggered = readContext(env);
  const inputs = readInputs(triggered.serverUrl);
  const checkout = openCheckout(triggered.workspace, inputs.paths);
  const context = followCheckout(triggered, checkout);
  const connect = connection(context, inputs.token);
  const history = openHistory(checkout.root, connect);
  const host = { serverUrl: context.serverUrl, token: inputs.policyToken || undefined };
  const origins = openOrigins({ env, host });
  try {
    return await use({ env, inputs, context, checkout, connect, history, origins });
  } finally {
    origins.close();
  }
}
