# An API. Each case starts a server of its own, in an empty folder and on a free port.
title: notes
scenarios:
  - id: notes-survive-a-restart
    exec:
      argv: [node, $PROJECT/scenarios/notes/server.mjs]
      ready: /health
      requests:
        - {method: POST, path: /notes, json: {text: hi}, capture: {id: $.id}, expect: {status: 201}}
        - restart: true
        - {method: GET, path: "/notes/${id}", expect: {status: 200, json: {id: "${id}", text: hi}}}

  - id: an-empty-note-is-refused
    exec:
      argv: [node, $PROJECT/scenarios/notes/server.mjs]
      requests:
        - {method: POST, path: /notes, json: {text: ''}, expect: {status: 422, body_contains: needs text}}
        - {path: /notes, expect: {json: []}}
