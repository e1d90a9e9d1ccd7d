// Jest loads this file outside its sandbox, so what it hands in serves every test file of a worker.
import { TestEnvironment } from 'jest-environment-node';
import { commands } from './commands.mjs';
import './engine.mjs';
import { importSource } from './source.mjs';

export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    Object.assign(this.global, { commands, importSource });
  }
}
