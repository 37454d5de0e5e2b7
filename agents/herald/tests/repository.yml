name: a push, a release and an issue are posted once, and a label never
steps:
  - webhook:
      name: git
      event: push
      body:
        repository: &repository { full_name: example/tool }
        sender: &sender { login: example }
        ref: refs/heads/main
        commits: [{ id: abcdef0123, message: "Start faster\n\nThe details." }]
        compare: https://example.com/compare
    expect: { replies: ['example/tool · main', '/abcdef0 Start faster\nhttps/'] }
  - webhook: &release
      name: git
      event: release
      id: 1
      body:
        repository: *repository
        action: published
        release: { tag_name: v2, html_url: 'https://example.com/v2' }
    expect: { replies: [example/tool · v2, 'https://example.com/v2'] }
  - webhook: *release
    expect: { silent: true }
  - webhook:
      name: git
      event: issues
      body:
        repository: *repository
        sender: *sender
        action: opened
        issue: &issue { number: 7, title: It is slow, html_url: 'https://example.com/7' }
    expect: { replies: ['#7', It is slow] }
  - webhook:
      name: git
      event: issues
      body: { repository: *repository, sender: *sender, action: labeled, issue: *issue }
    expect: { silent: true }
