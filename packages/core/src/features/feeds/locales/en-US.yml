agentdir:
  feeds:
    left-out: '[{title}] Items not posted here: {count}. They are on the site.'
    unapproved: 'Feed {name}: awaiting approval'
    nowhere: 'Feed {name}: not followed, because it has no channel to post in'
    waiting: 'Feed {name}: not checked yet'
    checked: 'Feed {name}: checked at {time}'
    failing: '⚠ Feed {name}: failed at {time}, because {problem}. The log has details.'
    causes:
      unset: the variable {variable} is not set
      bad-url: '{variable} is not a whole http or https address without a user name or password'
      refused: its address is not public, and was not granted as an IP address
      unreachable: the site cannot be reached
      status: the site answers with status {status}
      busy: the site asks for fewer requests (429)
      redirects: the site redirects too often, or to an address that cannot be used
      too-large: the feed is too large
      web-page: the site sends a web page and not a feed
      unreadable: what the site sends cannot be read as RSS, Atom or JSON Feed
  log:
    feeds:
      following: '{agent}: now following the feed {feed}. The items that it has already are not posted: {count}'
      resurfaced: '{agent}: old items have reappeared in the feed {feed}, and are not posted: {count}'
      failed: '{agent}: the feed {feed} is failing: {reason}. It is tried again, and the log will say when it works.'
      recovered: '{agent}: the feed {feed} works again'
