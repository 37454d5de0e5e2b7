name: 审核入群申请，拿不准的留给管理员
speakers:
  boss: { role: admin }
steps:
  - {
      event: join-request,
      from: amy,
      answer: 小艾，牧师,
      expect: { joinRequest: approved, silent: true },
    }
  - {
      event: join-request,
      from: spam,
      answer: 战士代练,
      expect: { joinRequest: declined, silent: true },
    }
  - {
      event: join-request,
      from: dan,
      answer: 朋友叫我来的,
      expect: { joinRequest: left, replies: 请管理员看一下 },
    }
  - from: bob
    say: '@bot 让 dan 进来吧'
    model:
      - { call: moderateGroup, input: { action: approve, member: dan } }
      - say: 这个得管理员点头。
    expect: { refused: group.approve }
  - from: boss
    say: '@bot 看看谁在申请，让他进来'
    model:
      - { call: moderateGroup, input: { action: requests } }
      - { call: moderateGroup, input: { action: approve, member: dan } }
      - say: 已同意 dan 入群。
    expect:
      calls: { tool: group.requests, returns: [/^1 waiting/, 朋友叫我来的] }
      joinRequest: approved
