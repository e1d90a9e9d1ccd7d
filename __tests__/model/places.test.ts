import { expect, test } from '@jest/globals';
import { NO_FILES } from '../../src/model/meaning/actions.js';
import { isDevice, isOutside } from '../../src/model/meaning/places.js';

test.each([
  ['/dev', true],
  ['/dev/stdout', true],
  ['/dev/shmem', true],
  ['/dev/shm', false],
  ['/dev/shm/app/.env', false],
  ['/develop', false],
])('%s is a device: %s', (path, wanted) => {
  expect(isDevice(path)).toBe(wanted);
});

test.each([
  ['/dev/shm/notes', '/dev/shm/notes', false],
  ['/dev/shm/link', '/home/me/notes', true],
  ['/dev/stdout', '/var/log/session', false],
])('an edit of %s that lands in %s is outside: %s', (path, real, wanted) => {
  const site = { root: '/app', cwd: '/app', home: '/home/me', files: NO_FILES };
  expect(isOutside({ kind: 'edit', path, reach: 'itself' }, real, site)).toBe(wanted);
});
