#!/bin/bash
# Builds a Go program as ./judged, with a net/http whose Serve prints the routes of its handler: go.sh PACKAGE
set -e
http=$(go env GOROOT)/src/net/http
sed 's/^func (s \*Server) Serve(/func (s *Server) serve0(/; s/^func StripPrefix(/func stripPrefix0(/' "$http/server.go" > server.overlay
echo "{\"Replace\": {\"$http/server.go\": \"server.overlay\", \"$http/judge.go\": \"$(dirname "$0")/serve.go\"}}" > overlay.json
go build -mod=mod -overlay overlay.json -o judged "$1"
