name: a new item is posted once, and an advertisement never
steps:
  - feed: news
    items:
      - { title: Version 2 is out, summary: It starts faster., link: 'https://example.com/2' }
    expect: { replies: [Version 2 is out, It starts faster., 'https://example.com/2'] }
  - feed: news
    items:
      - { title: Buy a server, link: 'https://example.com/ad', categories: [Sponsored] }
      - { title: Version 2.0 is out, link: 'https://example.com/2' }
    expect: { silent: true }
