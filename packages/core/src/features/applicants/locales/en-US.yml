agentdir:
  log:
    applicants:
      tries: 'the request of {id} to join {channel} is left to people: {limit} of theirs were screened in the last day'
      rate: 'the request of {id} to join {channel} is left to people: {limit} were screened in the last hour (per_hour)'
      refused: 'cannot answer a request to join {channel}: {reason}'
