// go.sh adds this file to net/http. It asks gin, Echo and chi by reflection, so that it imports none of them.
package http

import (
	"fmt"
	"net"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"strings"
)

type stripped struct {
	Handler
	prefix string
	inner  Handler
}

func StripPrefix(prefix string, h Handler) Handler { return stripped{stripPrefix0(prefix, h), prefix, h} }

func (s *Server) Serve(net.Listener) error {
	if s.Handler == nil {
		s.Handler = DefaultServeMux
	}
	listRoutes(s.Handler, "")
	os.Exit(0)
	return nil
}

// ListRoutes serves a program whose middleware hides its router.
func ListRoutes(handler Handler) { (&Server{Handler: handler}).Serve(nil) }

func printRoute(method, path, function string) {
	name := strings.TrimSuffix(function[strings.LastIndex(function, ".")+1:], "-fm")
	if strings.HasPrefix(function, "github.com/labstack/") {
		name = "(library)"
	} else if regexp.MustCompile(`^(func)?\d+$`).MatchString(name) {
		name = ""
	}
	fmt.Printf("ROUTE\t%s\t%s\t%s\n", method, path, name)
}

func nameOf(handler any) string {
	if value := reflect.ValueOf(handler); value.Kind() == reflect.Func {
		return runtime.FuncForPC(value.Pointer()).Name()
	}
	return ""
}

func listNode(node *routingNode, prefix string) {
	if node == nil {
		return
	}
	if node.pattern != nil && !listRoutes(node.handler, prefix) {
		method, path := node.pattern.method, node.pattern.str
		if method == "" {
			method = "ANY"
		}
		printRoute(method, prefix+path[strings.Index(path, "/"):], nameOf(node.handler))
	}
	node.children.eachPair(func(_ string, child *routingNode) bool { listNode(child, prefix); return true })
	listNode(node.multiChild, prefix)
	listNode(node.emptyChild, prefix)
}

// listRoutes says whether the handler is a router.
func listRoutes(handler any, prefix string) bool {
	switch known := handler.(type) {
	case stripped:
		return listRoutes(known.inner, prefix+known.prefix)
	case *ServeMux:
		listNode(&known.tree, prefix)
		return true
	}
	list := reflect.ValueOf(handler).MethodByName("Routes")
	if !list.IsValid() {
		return false
	}
	for _, each := range list.Call(nil)[0].Seq2() {
		route := reflect.Indirect(each)
		field := route.FieldByName
		if !field("Pattern").IsValid() {
			name := field("Name")
			if !name.IsValid() {
				name = field("Handler")
			}
			printRoute(field("Method").String(), field("Path").String(), name.String())
		} else if path := prefix + field("Pattern").String(); !field("SubRoutes").IsNil() {
			listRoutes(field("SubRoutes").Interface(), strings.TrimSuffix(path, "/*"))
		} else {
			for method, each := range field("Handlers").Interface().(map[string]Handler) {
				printRoute(strings.Replace(method, "*", "ANY", 1), path, nameOf(each))
			}
		}
	}
	return true
}
