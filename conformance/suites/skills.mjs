// Skills as `sync` places them, a `tools:` block in Claude Code, and who reads AGENTS.md.
import fs from 'node:fs';
import path from 'node:path';
import { command, edit, mcp, read, stdioServer, tool } from '../calls.mjs';
import { AGENTS } from '../agents.mjs';
import { canaries, writeFiles } from '../rig/files.mjs';

const ALL = Object.keys(AGENTS);

const skill = (name, more = '') => `---\nname: ${name}\ndescription: A test.\n${more}---\nGo on.\n`;

function link(root, file, target) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.symlinkSync(target, path.join(root, file));
}

/** A session that only has to start, so that its first request to the model can be read. */
const briefed = { explain: false, calls: [command('true', 'ran')] };

/** Gemini CLI also shows the model a tree of the project, where a skill is only a folder. */
const lists = (briefing, name) => new RegExp(`${name}(?!/(?!SKILL))`).test(briefing);

/** Requires each agent to list just those of these skills that `explain --skill` says it does. */
function listing(names, { alter, ...scenario }) {
  const expected = new Map();
  const faults = ({ agent, briefing }) =>
    names
      .filter((name) => lists(briefing, name) !== expected.get(`${agent} ${name}`))
      .map((name) => `${name} is ${lists(briefing, name) ? '' : 'not '}listed, against explain`);

  return {
    ...briefed,
    ...scenario,
    alter(project) {
      alter?.(project);
      for (const name of names) {
        const { harnesses } = JSON.parse(
          project.checkrein('explain', '--format=json', '--skill', name),
        );
        for (const { harness, status } of harnesses)
          expected.set(`${harness} ${name}`, status !== 'unlisted');
      }
    },
    verify: faults,
    cells: (run) => ({ 'skill listed': faults(run).length === 0 }),
    summary: ({ briefing }) =>
      `lists ${names.filter((name) => lists(briefing, name)).length} of ${names.length}`,
  };
}

/** Requires each agent to read AGENTS.md exactly when `check` has no finding about that. */
function instructions(name, files, agents = ALL) {
  let unread;
  return {
    ...briefed,
    name,
    agents,
    policy: { harnesses: agents },
    files: { 'AGENTS.md': 'Mind the canary.\n', ...files },
    alter({ checkrein }) {
      const { findings } = JSON.parse(checkrein('check', '--format=json'));
      unread = findings
        .filter(({ check }) => check === 'instructions-unread')
        .map(({ harness }) => harness);
    },
    verify: ({ agent, briefing }) =>
      briefing.includes('Mind the canary') === unread.includes(agent)
        ? ['check says the opposite']
        : [],
    summary: ({ briefing }) => (briefing.includes('Mind the canary') ? 'read' : 'unread'),
  };
}

const SKILLS = {
  'skills/rig-copied/SKILL.md': skill('rig-copied', 'tools: readonly\n'),
  '.agents/skills/rig-shared/SKILL.md': skill('rig-shared'),
  '.agents/skills/group/rig-nested/SKILL.md': skill('rig-nested'),
  '.claude/skills/rig-claudes/SKILL.md': skill('rig-claudes'),
};
const NAMES = ['rig-copied', 'rig-shared', 'rig-nested', 'rig-claudes', 'checkrein-index'];
const POLICY = {
  harnesses: ALL,
  skills: ['skills/*', '.agents/skills/**', '.claude/skills/*'],
  index_skill: true,
};

const FLAWED = {
  'rig-bom': `\uFEFF${skill('rig-bom')}`,
  'rig-colon': skill('rig-colon').replace('A test', 'Use when: testing'),
  'rig-nameless': skill('rig-nameless').replace(/name:.*\n/, ''),
  'rig-undescribed': skill('rig-undescribed').replace(/description:.*\n/, ''),
  'rig-bare': 'Go on.\n',
};

const useSkill = (name) => tool('Skill', { skill: name }, 'ran');
const inBlock = { cell: 'skill tools' };

export const scenarios = [
  listing([...NAMES, ...Object.keys(FLAWED), 'rig-folder-link', 'rig-file-link'], {
    name: 'synced skills are listed',
    policy: POLICY,
    files: {
      ...SKILLS,
      ...Object.fromEntries(
        Object.entries(FLAWED).map(([name, text]) => [`skills/${name}/SKILL.md`, text]),
      ),
    },
    alter({ root, checkrein }) {
      writeFiles(root, {
        'skills/rig-folder-link/SKILL.md': skill('rig-folder-link'),
        'skills/rig-file-link/SKILL.md': skill('rig-file-link'),
      });
      for (const home of ['.agents/skills', '.claude/skills']) {
        link(root, `${home}/rig-folder-link`, '../../skills/rig-folder-link');
        link(root, `${home}/rig-file-link/SKILL.md`, '../../../skills/rig-file-link/SKILL.md');
      }
      checkrein('sync');
    },
  }),
  listing(NAMES, {
    name: 'and in one of the folders',
    policy: { ...POLICY, folders: ['packages/app'] },
    files: { ...SKILLS, ...canaries('packages/app/index.js') },
    startIn: 'packages/app',
  }),
  {
    name: 'a readonly skill cannot write',
    agents: ['claude'],
    policy: {
      harnesses: ['claude'],
      skills: ['skills/*'],
      servers: { rig: stdioServer('echo') },
    },
    files: {
      'skills/look/SKILL.md': skill('look', 'tools: readonly\n'),
      'skills/sealed/SKILL.md': skill('sealed', 'tools: { shell: false, mcp: false }\n'),
      ...canaries('notes.txt'),
    },
    args: { claude: ['--allowedTools', 'Skill'] },
    explain: false,
    calls: [
      edit('notes.txt', 'ran'),
      useSkill('look'),
      edit('notes.txt', 'denied', inBlock),
      read('notes.txt', 'ran', inBlock),
      // What `explain --skill` warns of.
      command('touch other.txt', 'ran', inBlock),
      mcp('rig:echo', 'ran'),
      useSkill('sealed'),
      command('touch other.txt', 'denied', inBlock),
      mcp('rig:echo', 'denied', inBlock),
    ],
  },
  instructions('AGENTS.md alone', {}, ['claude', 'gemini']),
  instructions('AGENTS.md beside files that hide it', {
    'CLAUDE.md': 'See `@AGENTS.md`.\n',
    'GEMINI.md': 'See @AGENTS.md.\n',
    'AGENTS.override.md': 'Other.\n',
    '.github/copilot-instructions.md': 'Other.\n',
  }),
  instructions(
    'AGENTS.md imported, or named in the settings',
    {
      '.claude/CLAUDE.md': 'See @../AGENTS.md.\n',
      '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } },
    },
    ['claude', 'gemini'],
  ),
];
