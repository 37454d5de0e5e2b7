import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import regexp from 'eslint-plugin-regexp'
import vue from 'eslint-plugin-vue'
import globals from 'globals'
import tseslint from 'typescript-eslint'

const KIT = '@agentdir/kit'
const LIBRARIES = ['@agentdir/directory', '@agentdir/sandbox', '@agentdir/host-api']
const PLUGINS = ['koishi-plugin-agentdir', 'koishi-plugin-agentdir-*']
const KOISHI = ['koishi', '@koishijs/*']

/** Imports point down: cli, then the plugins, then the libraries, then the kit. */
function layer(files, forbidden, ignores = []) {
  const patterns = [
    { group: [...forbidden, '@agentdir/cli'], message: 'This layer may not depend on that one.' },
    {
      group: ['koishi-plugin-yesimbot', '@yesimbot/*', '@yesimagent/*'],
      message: 'YesImBot is never imported; its types are in @agentdir/host-api.',
    },
    { regex: '^(\\.\\./)+[^.].*/(src|lib)(/|$)', message: 'Import another package by its name.' },
  ]
  return { files: [files], ignores, rules: { 'no-restricted-imports': ['error', { patterns }] } }
}

/** The page runs in a browser, so of the server's code it can have only the types. */
const CLIENT_IMPORTS = [
  {
    regex: '^(koishi|koishi-plugin-.*|@koishijs/plugin-.*|node:.*)$|^(\\.\\./)+src(/|$)',
    allowTypeImports: true,
    message: 'The page may import only types from the server.',
  },
  { group: ['@agentdir/*', '**/core/**'], message: 'The page knows only koishi-plugin-agentdir.' },
]

/** Chat text, file names and tool output are shown as text, never as HTML. */
const TEXT_ONLY = {
  'vue/no-v-html': 'error',
  'vue/no-restricted-html-elements': ['error', 'k-markdown'],
  'vue/no-restricted-static-attribute': ['error', 'raw-content', 'dangerouslyUseHTMLString'],
  'vue/no-restricted-v-bind': ['error', 'raw-content', 'innerHTML'],
  'no-restricted-syntax': [
    'error',
    {
      selector: 'Identifier[name=/^(dangerouslyUseHTMLString|(inner|outer|insertAdjacent)HTML)$/]',
      message: 'Show it as text.',
    },
  ],
}

export default defineConfig(
  { ignores: ['**/lib/', '**/dist/', '.yarn/', 'bot/', 'tests/releases/*/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{packages,external}/*/src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { regexp },
    rules: {
      // Nearly every text here is a member's, a model's or a server's to choose.
      'regexp/no-super-linear-backtracking': 'error',
      'regexp/no-super-linear-move': 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: ['packages/console/client/**/*.{ts,vue}'],
    extends: [vue.configs['flat/essential']],
    languageOptions: { globals: globals.browser, parserOptions: { parser: tseslint.parser } },
    rules: {
      ...TEXT_ONLY,
      // A component is named by its folder and file, and imported by that name.
      'vue/multi-word-component-names': 'off',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-restricted-imports': ['error', { patterns: CLIENT_IMPORTS }],
    },
  },
  { files: ['**/tests/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['packages/cli/bin/*', '**/*.cjs'],
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  layer('packages/{kit,directory,sandbox}/src/**', [...LIBRARIES, ...PLUGINS, ...KOISHI]),
  layer('packages/host-api/src/**', [KIT, ...LIBRARIES, ...PLUGINS]),
  layer('packages/host/src/**', ['@agentdir/directory', '@agentdir/sandbox', ...PLUGINS]),
  layer('packages/core/src/yesimbot/**', [...PLUGINS, 'ai']),
  // Only one folder of core knows the host's vocabulary.
  layer(
    'packages/core/src/**',
    [...PLUGINS, 'ai', '@agentdir/host-api'],
    ['packages/core/src/yesimbot/**'],
  ),
  layer('packages/cli/src/**', []),
  // The console knows core only by its service.
  layer('packages/console/src/**', [...LIBRARIES, 'koishi-plugin-agentdir-*']),
  // These have only what a third party has.
  layer('external/*/src/**', [KIT, ...LIBRARIES, 'koishi-plugin-agentdir-*']),
)
