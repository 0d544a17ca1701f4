#!/usr/bin/env python3
"""Plays a seat by choosing among the server's offers at random: bot.py LINK

It needs the websocket-client package. docs/developers/protocol.md describes the messages.
"""
import json
import random
import secrets
import sys

import websocket

address, key = sys.argv[1].split("#")
server = websocket.create_connection(address.replace("http", "ws", 1))


def send(message):
    server.send(json.dumps(message))


send({"hello": {"protocol": 1, "key": key, "name": "Python", "offers": True}})
answered = None
while True:
    ((kind, body),) = json.loads(server.recv()).items()
    if kind == "refused":
        sys.exit(body["text"])
    if kind == "welcome" and body["wants_number"]:
        send({"mix": secrets.randbits(64)})
    if kind != "update":
        continue
    turn = body["turn"]
    if turn["finished"]:
        print(json.dumps({"winner": turn["winner"], "orders": turn["orders"]}))
        break
    if turn["yours"] and turn["decision"] != answered:
        answered = turn["decision"]
        order = random.choice(body["offers"])
        send({"give": {"decision": answered, "input": {"Order": order}}})
