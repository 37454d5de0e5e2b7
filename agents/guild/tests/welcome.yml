name: 新人进群时发一条欢迎
speakers:
  bob: { name: 小波 }
steps:
  - event: member-joined
    from: bob
    model:
      - say: 欢迎小波！请把群名片改成“角色名-职业”。
    expect: { replies: 欢迎 }
