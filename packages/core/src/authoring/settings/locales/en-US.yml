_errors:
  broken: '{file} has a mistake in how it is written, so nothing was saved. Mend that under Files first.'
  unreadable: '{file} is not a text file, or is too large. Replace or delete it under Files.'
  too-large: These settings would make {file} too large, so nothing was saved.
  busy: Another program keeps changing the settings file, so nothing was saved. Try again.
  not-served: '{agent} does not answer in that channel any more.'
  bad-changes: The changes must be an object of at most 100 settings.
  bad-change: '"{key}" is not a setting that can be given this value here.'
