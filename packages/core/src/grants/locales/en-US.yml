errors:
  bad-id: That is not the id of a request.
  trusted: '"{agent}" is listed under "trusted", which approves all that it asks for. Take it off that list first.'
  not-asked: '"{agent}" does not read a variable "{name}".'
  bad-value: A value is one line of 1 to {max} characters, without control characters.
  no-earlier: No earlier value of "{name}" is stored.
