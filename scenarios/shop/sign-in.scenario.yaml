# yaml-language-server: $schema=../../schema/scenario.json
scenarios:
  - title: The right password signs in
    steps:
      - run: sign-in.flow.yaml
        with: {email: ada@example.test, password: "${env.SHOP_PASSWORD}"}
      - expect: Signed in as Ada

  - title: Orders need an account
    steps:
      - goto: /orders
      - expect_url: /sign-in
