// Every function exported here can be called by the page. Its first parameter is a `Call`.
export * from './access'
export * from './agents'
export * from './channels'
export * from './files'
export * from './ledger'
export * from './sharing'
export * from './tasks'
export * from './try'
