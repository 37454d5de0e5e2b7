// `npm test` requires this file, since a script cannot set a variable the same way on Windows.
process.env.CONFORMANCE_HOSTS = 'agentdir-host'
