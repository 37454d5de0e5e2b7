name: 两个人同时说话，各记各的
speakers:
  alice: { name: 小鹿 }
  bob: { name: 老周 }
steps:
  - together:
      - from: alice
        say: 阿柚，我养了只猫叫年糕
        model:
          - { call: memory, input: { remember: 养了一只叫年糕的猫 } }
          - say: 年糕，听着就很黏人
      - from: bob
        say: 阿柚，我下周考研
        model:
          - { call: memory, input: { remember: 下周考研 } }
          - say: 考完来泡汤
    expect: { replies: [很黏人, 来泡汤] }
  - from: alice
    say: agentdir.memory
    expect: { replies: '/^(?![^]*考研)[^]*年糕/' }
  - from: bob
    say: agentdir.memory
    expect: { replies: '/^(?![^]*年糕)[^]*考研/' }
