// The process behind commands.mjs: calls a program's `main` and gathers what it prints.
import { pathToFileURL } from 'node:url';
import './engine.mjs';

async function run({ program, args, cwd, env }) {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);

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

process.on('message', (job) => {
  run(job).then(
    (result) => process.send({ result }),
    (error) => process.send({ error: error?.stack ?? String(error) }),
  );
});
process.on('disconnect', () => process.exit());
