scenarios:
  - title: A new tiddler is drawn as wikitext and saved
    steps:
      - goto: /
      - run: write.flow.yaml
        with: {title: "Note-${unique}", text: "Tea is ''hot''"}
      - expect: {role: heading, name: "Note-${unique}"}
      - expect: Tea is hot
      - expect: {role: strong}
        text: hot

  - title: A tiddler is found by search, then deleted
    steps:
      - request:
          method: PUT
          path: /recipes/default/tiddlers/Old-${unique}
          headers: {X-Requested-With: TiddlyWiki}
          json: {title: "Old-${unique}", text: 보리차 한 잔}
      - goto: /
      - fill: {role: searchbox}
        value: ${unique}
      - click: {role: link, name: "Old-${unique}", nth: 0}
      - expect: 보리차
      - click: {role: button, name: Edit this tiddler, within: {css: .tc-tiddler-frame, has_text: "Old-${unique}"}}
      - click: Delete this tiddler
        dialog: {message: 'Do you wish to delete the tiddler "Old-${unique}"?'}
      - expect: 보리차
        visible: false
      - eventually:
          - request: {path: "/recipes/default/tiddlers/Old-${unique}", expect: {status: 404}}
        timeout: 30s
