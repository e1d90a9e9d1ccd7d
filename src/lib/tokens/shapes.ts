import { looksGenerated } from './generated.js';

/** The same for every secret, so that it tells nothing of the length. */
export const MASK = '***';

interface Token {
  start: number;
  end: number;
  what: string;
}

interface Shape {
  what: string;
  /** It holds no capturing group. */
  pattern: RegExp;
  /** Ordinary names start this way too, so the rest has to look generated. */
  ambiguous?: true;
}

/** Credentials that their issuer marks with a prefix. The first that fits names it. */
const SHAPES: Shape[] = [
  { what: 'a GitHub token', pattern: /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{30,}/ },
  { what: 'a GitLab token', pattern: /gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.[\w.]+)?/ },
  { what: 'an Anthropic key', pattern: /sk-ant-[a-z]+\d\d-[\w-]{20,}/ },
  { what: 'an OpenAI key', pattern: /sk-(?:proj|svcacct|admin)-[\w-]{32,}/ },
  { what: 'an API key', pattern: /(?:sk|xai|pplx|tvly|ctx7sk)-[\w-]{20,}/, ambiguous: true },
  { what: 'a Stripe key', pattern: /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/ },
  { what: 'a Slack token', pattern: /(?:xox[abcdeprs]|xapp)-\d[\w%-]{10,}/ },
  { what: 'an AWS access key', pattern: /A[KS]IA[A-Z\d]{16}\b/ },
  { what: 'a Google key', pattern: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{30,}/ },
  { what: 'an npm token', pattern: /npm_[A-Za-z\d]{30,}/ },
  { what: 'a PyPI token', pattern: /pypi-AgE[\w-]{40,}/ },
  { what: 'a Hugging Face token', pattern: /hf_[A-Za-z\d]{30,}/ },
  { what: 'a Linear key', pattern: /lin_(?:api|oauth)_[A-Za-z\d]{30,}/ },
  { what: 'a Notion token', pattern: /ntn_[A-Za-z\d]{30,}|secret_[A-Za-z\d]{43}\b/ },
  { what: 'a Supabase token', pattern: /sbp_[a-f\d]{40,}|sb_secret_[\w-]{20,}/ },
  { what: 'a Sentry token', pattern: /sntry[su]_[\w+/=]{40,}/ },
  { what: 'a Figma token', pattern: /figd_[\w-]{30,}/ },
  { what: 'an Atlassian token', pattern: /ATATT3[\w=-]{40,}/ },
  { what: 'a Grafana token', pattern: /gl(?:sa|c)_[\w+/=]{32,}/ },
  { what: 'a Groq key', pattern: /gsk_[A-Za-z\d]{40,}/ },
  { what: 'a Firecrawl key', pattern: /fc-[a-f\d]{32}\b/ },
  { what: 'a SendGrid key', pattern: /SG\.[\w-]{20,24}\.[\w-]{39,}/ },
  { what: 'a DigitalOcean token', pattern: /do[opr]_v1_[a-f\d]{64}/ },
  { what: 'a Docker token', pattern: /dckr_(?:pat|oat)_[\w-]{24,}/ },
  { what: 'a Databricks token', pattern: /dapi[a-f\d]{32}\b/ },
  { what: 'a Shopify token', pattern: /shp(?:at|ca|pa|ss)_[a-f\d]{32}\b/ },
  { what: 'a Vault token', pattern: /hv[sb]\.[\w-]{24,}/, ambiguous: true },
  { what: 'a JSON Web Token', pattern: /(?<!-)eyJ[\w-]{10,}\.eyJ[\w-]{4,}\.[\w-]{10,}/ },
  {
    what: 'a private key',
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?=(?:\s|\\+[rn]){0,80}[\w+/-]{9})[\w\s+/=\\:,]+/,
  },
];

const ANY_SHAPE = new RegExp(
  `(?<![A-Za-z\\d])(?:${SHAPES.map(({ pattern }) => `(${pattern.source})`).join('|')})`,
  'g',
);

export function hasShape(text: string): boolean {
  return text.search(ANY_SHAPE) >= 0;
}

/** Tokens that are recognisable wherever they stand. */
export function tokensIn(text: string): Token[] {
  const hits: Token[] = [];
  ANY_SHAPE.lastIndex = 0;

  for (let match = ANY_SHAPE.exec(text); match !== null; match = ANY_SHAPE.exec(text)) {
    const [token, ...groups] = match;
    const shape = SHAPES[groups.findIndex((group) => group !== undefined)];
    if (shape === undefined || (shape.ambiguous && !looksGenerated(token))) continue;
    hits.push({ start: match.index, end: match.index + token.length, what: shape.what });
  }
  return hits;
}

/** Every line keeps its number. */
export function covered(text: string, spans: Pick<Token, 'start' | 'end'>[]): string {
  let result = '';
  let done = 0;
  for (const { start, end } of spans) {
    result += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
    done = end;
  }
  return result + text.slice(done);
}

export function withoutTokens(text: string): string {
  return covered(text, tokensIn(text));
}

/** The same for every key and string of a JSON text. */
export function jsonWithoutTokens(json: string): string {
  // The letter of an escape such as `\n` would hide where a token starts.
  if (!hasShape(json) && !(json.includes('\\') && hasShape(json.replace(/\\(?:u.{4}|.)/g, ' '))))
    return json;
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, (spelt) => {
    const text = JSON.parse(spelt) as string;
    return hasShape(text) ? JSON.stringify(withoutTokens(text)) : spelt;
  });
}
