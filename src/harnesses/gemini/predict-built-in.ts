import { posix } from 'node:path';
import type { Ruling } from '../common/prediction/model.js';

const CLOSED_NAME = /^(?:\.git|node_modules|\.env(?:\.(?!(?:example|sample|template|dist)$).*)?)$/i;

const BUILD_FILES = new Set(
  `.bazelrc .blazerc BUILD CMakeLists.txt Cargo.lock Cargo.toml Containerfile Dockerfile GNUmakefile
   Makefile WORKSPACE build.gradle build.gradle.kts bun.lockb go.mod go.sum makefile package-lock.json
   package.json pnpm-lock.yaml pom.xml pyproject.toml settings.gradle settings.gradle.kts setup.cfg
   setup.py yarn.lock`.split(/\s+/),
);
const BUILD_FILE_FAMILY = /^(?:Docker|Container)file\.|\.(?:bazel|bzl|bzlmod|cmake|mk)$/;

/** What its file tools do with no rule at all. `path` is undefined outside the workspace. */
export function builtInRuling(kind: 'read' | 'edit', path: string | undefined): Ruling | undefined {
  if (path === undefined) {
    return { effect: 'deny', spelling: 'Its file tools refuse any path outside the project.' };
  }
  if (path.split('/').some((name) => CLOSED_NAME.test(name))) {
    return {
      effect: 'deny',
      spelling: 'Its file tools refuse `.env` files, `.git` and `node_modules`.',
    };
  }
  const name = posix.basename(path);
  if (kind === 'edit' && (BUILD_FILES.has(name) || BUILD_FILE_FAMILY.test(name))) {
    return { effect: 'ask', spelling: 'It asks before it edits a build file.' };
  }
  return undefined;
}
