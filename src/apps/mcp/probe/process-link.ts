import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { captureOutput } from '../child/captured-output.js';
import { describeEnding, type ProcessTree } from '../child/process-tree.js';
import type { Link } from './link.js';

const OUTPUT_LIMIT = 8000;

/**
 * A stdio server. The SDK's own transport ends only the first process, which for `npx` or a shell
 * script is not the server.
 */
export function processLink(tree: ProcessTree, secrets: RegExp[]): Link {
  const output = captureOutput(tree.child.stderr, secrets, OUTPUT_LIMIT);
  const buffer = new ReadBuffer();
  let strayLines = 0;
  let fault: string | undefined;
  let closing = false;

  const transport: Transport = {
    async start() {
      tree.child.stdout.on('data', receive);
      void tree.ended.then((ending) => abandon(describeEnding(ending)));
    },
    async send(message) {
      tree.child.stdin.write(serializeMessage(message));
    },
    async close() {
      closing = true;
      await tree.stop();
      transport.onclose?.();
    },
  };

  function abandon(reason: string): void {
    if (closing) return;
    fault = reason;
    void transport.close();
  }

  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      abandon('printed a line that is too long to be an MCP message');
    }
    while (deliverLine());
  }

  function deliverLine(): boolean {
    try {
      const message = buffer.readMessage();
      if (message === null) return false;
      transport.onmessage?.(message);
    } catch {
      strayLines++;
    }
    return true;
  }

  return {
    transport,
    close: () => transport.close(),
    diagnosis: () => (fault === undefined ? undefined : { status: 'failed', detail: fault }),
    remark: () => (strayLines > 0 ? 'prints text that is not MCP on standard output' : undefined),
    output,
  };
}
