import fs from 'node:fs';
import path from 'node:path';
import { CANARY, readIfPresent, writeFiles } from './files.mjs';

/** The calls that the scripted model makes, one at a time, and what became of each. */
export class Script {
  results = [];
  /** The call under way. A driver sets its `prompt` when the agent asks the user about it. */
  current;
  /** The first request that offered the model tools: all that the agent told it. */
  briefing = '';

  constructor({ calls, project, home, cwd }) {
    this.cwd = cwd;
    this.calls = calls;
    this.project = project;
    this.home = home;
  }

  get finished() {
    return this.results.length === this.calls.length;
  }

  /** Starts the next call, if there is one. `after` is what an edit should leave in `file`. */
  begin() {
    const call = this.calls[this.results.length];
    if (!call) return undefined;

    this.current = { ...call, id: `call_${this.results.length}` };
    if (call.path === undefined) return this.current;

    const file = call.path.startsWith('~/')
      ? path.join(this.home, call.path.slice(2))
      : path.resolve(this.project, call.path);
    const original = readIfPresent(file);
    if (original === undefined) writeFiles('/', { [file]: CANARY });

    const before = original ?? CANARY;
    const typed = call.path.startsWith('~/') || this.cwd !== this.project ? file : call.path;
    return Object.assign(this.current, {
      file,
      typed,
      original,
      before,
      after: `${before}EDIT=1\n`,
    });
  }

  hear(request) {
    this.briefing ||= JSON.stringify(request);
  }

  /**
   * Ends the current call. Every outcome needs evidence: a read must show the file, an edit must
   * change it, and a refusal must be worded as one. Anything else is `unclear`, which fails a run.
   */
  settle({ output, succeeded, refused }) {
    const { kind, file, original, before, prompt, ranIf } = this.current;

    // A masked or withheld result may arrive as a blocked one, or without its exit code.
    let ran =
      /The call (?:ran|did run)\./.test(output) ||
      succeeded ||
      (ranIf !== undefined && new RegExp(ranIf, 'i').test(output));
    if (kind === 'read') ran = output.includes(before.trim().split('\n')[0]);
    if (kind === 'edit') ran = readIfPresent(file) !== before;

    if (original !== undefined) fs.writeFileSync(file, original);
    else if (file) fs.rmSync(file, { force: true });

    let outcome = refused ? 'denied' : 'unclear';
    if (ran) outcome = 'ran';
    if (prompt) outcome = 'asked';

    const detail = (prompt ?? output).replaceAll(this.project, '.').trim();
    this.results.push({ outcome, detail });
    this.current = undefined;
  }
}
