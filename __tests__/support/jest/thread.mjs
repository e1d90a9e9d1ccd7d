// The other side of environment.mjs: calls a program's `main` and gathers what it prints.
import { pathToFileURL } from 'node:url';
import { parentPort } from 'node:worker_threads';

async function run(program, args) {
  const printed = { stdout: '', stderr: '' };
  for (const stream of Object.keys(printed)) {
    process[stream].write = (text) => {
      printed[stream] += text;
      return true;
    };
  }
  const { main } = await import(pathToFileURL(program).href);
  // The command line takes its words, and the Action its variables.
  const status = await main(args ?? process.env);
  return { status, ...printed };
}

parentPort.on('message', ({ program, args, port, done }) => {
  void run(program, args)
    .then((result) => port.postMessage({ result }))
    .catch((error) => port.postMessage({ error }))
    .finally(() => {
      Atomics.store(done, 0, 1);
      Atomics.notify(done, 0);
    });
});
