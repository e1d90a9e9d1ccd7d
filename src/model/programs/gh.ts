import type { Grammar } from './grammar.js';

const TEXT = '-t --title -b --body -F --body-file';
const CREATE: Grammar = { valued: `${TEXT} -B --base -H --head -l --label -a --assignee` };
const CONFIRMED: Grammar = { same: { '-y --confirm': '--yes' } };
const STORE: Grammar = { commands: { 'delete remove': {}, 'list ls': {}, set: { valued: TEXT } } };

export const GH: Grammar = {
  valued: '-R --repo --hostname',
  same: { '-R': '--repo' },
  global: true,
  depth: 2,
  commands: {
    pr: {
      commands: {
        'create new': CREATE,
        'list ls': { valued: '-S --search' },
        'checkout co': {},
        merge: {
          valued: `${TEXT} --subject`,
          same: { '-s': '--squash', '-m': '--merge', '-r': '--rebase', '-d': '--delete-branch' },
        },
        review: { valued: TEXT, same: { '-a': '--approve', '-r': '--request-changes' } },
        close: { valued: '-c --comment', same: { '-d': '--delete-branch' } },
        comment: { valued: TEXT },
        edit: CREATE,
      },
    },
    issue: { commands: { 'create new': CREATE, 'list ls': {}, comment: { valued: TEXT } } },
    repo: {
      commands: {
        'create new': {},
        'list ls': {},
        delete: CONFIRMED,
        archive: CONFIRMED,
        edit: { valued: '--visibility -d --description --default-branch' },
      },
    },
    release: {
      commands: {
        'create new': { valued: `${TEXT} -n --notes` },
        'list ls': {},
        delete: CONFIRMED,
      },
    },
    secret: STORE,
    variable: STORE,
    auth: { commands: { status: { same: { '-t': '--show-token' } } } },
    api: {
      valued: '-X --method -f --raw-field -F --field -H --header -q --jq -t --template --input',
      same: { '-X': '--method', '-f': '--raw-field', '-F': '--field' },
      implies: (reading) => [
        {
          ...reading,
          options: reading.options.map(({ name, value }) => ({
            name,
            value: name === '--method' ? value?.toUpperCase() : value,
          })),
        },
      ],
    },
  },
  shortcuts: { co: 'pr checkout' },
};
