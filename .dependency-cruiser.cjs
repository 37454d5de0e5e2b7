// The structure inside each package. Which package may import which is in eslint.config.mjs.

/** Matches the files in any of these folders of core. */
const core = (...folders) => `^packages/core/src/(?:${folders.join('|')})/`

const RULES = [
  { name: 'no-file-cycle', from: {}, to: { circular: true } },
  { name: 'no-folder-cycle', scope: 'folder', from: {}, to: { circular: true } },
  {
    name: 'kernel-imports-nothing-above-it',
    from: { path: core('kernel') },
    to: { path: core('yesimbot', 'features', 'authoring') },
  },
  {
    name: 'yesimbot-imports-no-feature-or-authoring',
    from: { path: core('yesimbot') },
    to: { path: core('features', 'authoring') },
  },
  {
    name: 'feature-imports-no-yesimbot-or-authoring',
    from: { path: core('features') },
    to: { path: core('yesimbot', 'authoring') },
  },
  {
    name: 'feature-imports-another-by-its-index',
    from: { path: core('features/([^/]+)') },
    to: {
      path: core('features/[^/]+'),
      pathNot: [core('features/$1'), `${core('features/[^/]+')}index\\.ts$`],
    },
  },
]

module.exports = {
  forbidden: RULES.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    includeOnly: '^(packages|external)/[^/]+/src/',
    // An import of types alone ties two files together as much as any other.
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
}
