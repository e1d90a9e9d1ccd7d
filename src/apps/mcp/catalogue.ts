/** A token that a server needs. */
export interface Credential {
  /** As the server's maker names it. */
  name: string;
  /** The variable to read by default, where some harness would not pass on the maker's. */
  readFrom?: string;
  /** What it is and where to get it. */
  about: string;
}

export interface CatalogueEntry {
  summary: string;
  /** The maker's README, which the entry follows. */
  readme: string;
  /** A package is pinned to a version. A remote server gets its credential as a bearer token. */
  launch: { command: string[] } | { url: string };
  credential?: Credential;
}

const REFERENCE_SERVERS = 'https://github.com/modelcontextprotocol/servers/tree/main/src';

const npx = (...words: string[]): { command: string[] } => ({ command: ['npx', '-y', ...words] });

export const CATALOGUE: ReadonlyMap<string, CatalogueEntry> = new Map(
  Object.entries({
    'chrome-devtools': {
      summary: 'Inspect and trace pages in Chrome',
      readme: 'https://github.com/ChromeDevTools/chrome-devtools-mcp',
      launch: npx('chrome-devtools-mcp@1.13.0'),
    },
    context7: {
      summary: 'Current documentation of libraries',
      readme: 'https://github.com/upstash/context7',
      launch: npx('@upstash/context7-mcp@4.7.1'),
    },
    everything: {
      summary: "The protocol's own test server",
      readme: `${REFERENCE_SERVERS}/everything`,
      launch: npx('@modelcontextprotocol/server-everything@2026.8.31'),
    },
    filesystem: {
      summary: "Read and write the project's files",
      readme: `${REFERENCE_SERVERS}/filesystem`,
      launch: npx('@modelcontextprotocol/server-filesystem@2026.8.31', '.'),
    },
    github: {
      summary: 'Repositories, issues and pull requests',
      readme: 'https://github.com/github/github-mcp-server',
      launch: { url: 'https://api.githubcopilot.com/mcp/' },
      credential: {
        name: 'GITHUB_PERSONAL_ACCESS_TOKEN',
        readFrom: 'GITHUB_MCP_TOKEN',
        about: 'a token from https://github.com/settings/personal-access-tokens/new',
      },
    },
    memory: {
      summary: 'A knowledge graph that lasts between sessions',
      readme: `${REFERENCE_SERVERS}/memory`,
      launch: npx('@modelcontextprotocol/server-memory@2026.8.31'),
    },
    notion: {
      summary: 'Notion pages and databases',
      readme: 'https://github.com/makenotion/notion-mcp-server',
      launch: npx('@notionhq/notion-mcp-server@2.5.2'),
      credential: {
        name: 'NOTION_TOKEN',
        about: "an integration's secret from https://www.notion.so/profile/integrations",
      },
    },
    playwright: {
      summary: 'Drive a browser',
      readme: 'https://github.com/microsoft/playwright-mcp',
      launch: npx('@playwright/mcp@0.0.86'),
    },
  }),
);
