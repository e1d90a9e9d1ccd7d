import { found, Refusal } from './refusal.js';

const MAX_BODY = 65_536;
const invalid = (message) => new Refusal(422, 'Validation Failed', [{ message }]);

/** Pull requests, issues and comments, kept in `github`. The first two share one run of numbers. */
export function threadRoutes(github) {
  const { pulls, issues, comments } = github;
  const thread = (number) => found([...pulls, ...issues].find((t) => t.number === Number(number)));
  const membersOf = ({ org, team_slug }) => github.teams[`${org}/${team_slug}`];
  const inState =
    (state = 'open') =>
    (item) =>
      state === 'all' || item.state === state;
  const checked = (body) => {
    if (body.body?.length > MAX_BODY) throw invalid('Body is too long');
    return body;
  };
  const add = (list, kind, fields) => {
    const number = pulls.length + issues.length + 1;
    const html_url = `${github.serverUrl}/${github.name}/${kind}/${number}`;
    list.push({ number, html_url, state: 'open', labels: [], user: github.user, ...fields });
    return list.at(-1);
  };

  return {
    'repos/get': () => ({ default_branch: 'main' }),

    'users/get-authenticated': () => {
      if (github.user.type === 'Bot')
        throw new Refusal(403, 'Resource not accessible by integration');
      return github.user;
    },

    'pulls/list': ({ query }) => {
      for (const pull of pulls.filter(inState())) pull.head.sha = github.tip(pull.head.ref);
      // GitHub ignores a `head` that lacks its owner.
      const head = query.head?.split(':')[1];
      return pulls
        .filter(inState(query.state))
        .filter((pull) => !head || pull.head.ref === head)
        .filter((pull) => !query.base || pull.base.ref === query.base)
        .toReversed();
    },

    'pulls/get': ({ params }) => thread(params.pull_number),
    'pulls/list-reviews': () => github.reviews,
    'teams/get-by-name': ({ params }) => ({ id: found(membersOf(params)).length }),
    'teams/get-membership-for-user-in-org': ({ params }) => ({
      state: found(membersOf(params)?.find(([login]) => login === params.username))[1],
    }),

    'pulls/create': ({ body }) => {
      const { head, base, title } = checked(body);
      if (!github.mayOpenPullRequests) {
        throw new Refusal(
          403,
          'GitHub Actions is not permitted to create or approve pull requests.',
        );
      }
      if (!github.tip(head) || !github.tip(base)) throw invalid('No such branch');
      if (pulls.filter(inState()).some((p) => p.head.ref === head && p.base.ref === base)) {
        throw invalid(`A pull request already exists for ${head}.`);
      }
      const refs = { head: { ref: head, sha: github.tip(head) }, base: { ref: base } };
      return add(pulls, 'pull', {
        title,
        body: body.body,
        merged_at: null,
        pull_request: {},
        ...refs,
      });
    },

    'pulls/update': ({ params, body }) => Object.assign(thread(params.pull_number), checked(body)),

    'issues/add-labels': ({ params, body }) => {
      const { labels } = thread(params.issue_number);
      const added = body.labels.filter((name) => !labels.some((label) => label.name === name));
      labels.push(...added.map((name) => ({ name })));
      return labels;
    },

    'issues/list-for-repo': ({ query }) =>
      [...pulls, ...issues].filter(inState(query.state)).sort((a, b) => b.number - a.number),
    'issues/create': ({ body }) => add(issues, 'issues', checked(body)),
    'issues/update': ({ params, body }) =>
      Object.assign(thread(params.issue_number), checked(body)),

    'issues/list-comments': ({ params }) =>
      comments.filter((comment) => comment.number === Number(params.issue_number)),

    'issues/create-comment': ({ params, body }) => {
      const number = Number(params.issue_number);
      comments.push({ id: comments.length + 1, number, user: github.user, ...checked(body) });
      return comments.at(-1);
    },

    'issues/update-comment': ({ params, body }) => {
      const comment = comments.find(({ id }) => id === Number(params.comment_id));
      return Object.assign(found(comment), checked(body));
    },
  };
}
