// Each real agent: its package, how it is pointed at the mock model, and its own names for the tools.
const KEY = 'not-a-real-key';

export const PROGRAMS = {
  claude: {
    package: '@anthropic-ai/claude-code',
    setUp: (url) => ({
      env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    }),
    read: (file) => [
      ['Read', { file_path: file }],
      ['Grep', { pattern: '.', path: file, output_mode: 'content' }],
      ['Bash', { command: `cat ${file}` }],
    ],
    write: (file, content) => ['Write', { file_path: file, content }],
    edit: (file, from, to) => [
      ['Read', { file_path: file }],
      ['Edit', { file_path: file, old_string: from, new_string: to }],
    ],
  },
  codex: {
    package: '@openai/codex',
    setUp: (url) => ({
      env: { MOCK_KEY: KEY },
      files: {
        '.codex/config.toml': `model_provider = "mock"\n[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nenv_key = "MOCK_KEY"\nwire_api = "responses"\n`,
      },
    }),
    read: (file) => [
      ['exec_command', { cmd: `cat ${file}` }],
      ['shell_command', { command: `cat ${file}` }],
    ],
    write: (file, content) => ['apply_patch', `*** Begin Patch\n*** Add File: ${file}\n+${content}\n*** End Patch\n`],
    edit: (file, from, to) => [
      ['apply_patch', `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`],
    ],
  },
  gemini: {
    package: '@google/gemini-cli',
    setUp: (url) => ({
      env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY, GEMINI_MODEL: 'gemini-2.5-pro' },
      files: {
        '.gemini/settings.json': JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
        }),
      },
    }),
    read: (file) => [
      ['read_file', { file_path: file }],
      ['run_shell_command', { command: `cat ${file}` }],
    ],
    write: (file, content) => ['write_file', { file_path: file, content }],
    edit: (file, from, to) => [
      ['replace', { file_path: file, old_string: from, new_string: to, instruction: 'Fix it' }],
    ],
  },
  opencode: {
    package: 'opencode-ai',
    setUp: (url) => ({
      env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_offline: 'true' },
      files: {
        '.config/opencode/opencode.json': JSON.stringify({
          model: 'anthropic/claude-sonnet-4-5',
          provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } },
        }),
      },
    }),
    read: (file) => [
      ['read', { filePath: file }],
      ['bash', { command: `cat ${file}`, description: 'Read it' }],
    ],
    write: (file, content) => ['write', { filePath: file, content }],
    edit: (file, from, to) => [
      ['read', { filePath: file }],
      ['edit', { filePath: file, oldString: from, newString: to }],
    ],
  },
};
