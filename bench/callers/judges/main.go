// The verdicts of go/types on one module. Its dependencies are not loaded, so their calls stay open.
// Usage: CGO_ENABLED=0 go run bench/callers/judges/main.go REPO
package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

type verdict struct {
	Def     string `json:"def,omitempty"`
	Name    string `json:"name,omitempty"`
	Call    string `json:"call,omitempty"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	To      string `json:"to,omitempty"`
	Virtual bool   `json:"virtual,omitempty"`
}

// A unit is a package with its own tests, or the `_test` package beside it.
type unit struct {
	sources, tests []*ast.File
	imported       *types.Package
}

// module holds the units by import path.
type module map[string]*unit

var (
	positions = token.NewFileSet()
	standard  = importer.ForCompiler(positions, "source", nil)
	output    = json.NewEncoder(os.Stdout)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load() module {
	words := strings.Fields(string(must(os.ReadFile("go.mod"))))
	name := words[slices.Index(words, "module")+1]
	units := module{}
	for file := range strings.Lines(string(must(exec.Command("git", "ls-files", "*.go").Output()))) {
		file = strings.TrimSpace(file)
		if strings.Contains("/"+file, "/testdata/") || !must(build.Default.MatchFile(path.Split(file))) {
			continue
		}
		tree := must(parser.ParseFile(positions, file, nil, parser.SkipObjectResolution))
		key := path.Join(name, path.Dir(file))
		if strings.HasSuffix(tree.Name.Name, "_test") {
			key += "_test"
		}
		if units[key] == nil {
			units[key] = &unit{}
		}
		if strings.HasSuffix(file, "_test.go") {
			units[key].tests = append(units[key].tests, tree)
		} else {
			units[key].sources = append(units[key].sources, tree)
		}
	}
	return units
}

// check goes on past errors, which every missing dependency causes.
func (m module) check(key string, trees []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: m, Error: func(error) {}}
	result, _ := config.Check(key, positions, trees, info)
	return result
}

func (m module) Import(key string) (*types.Package, error) {
	if own := m[key]; own != nil {
		if own.imported == nil {
			own.imported = m.check(key, own.sources, nil)
		}
		return own.imported, nil
	}
	if _, err := os.Stat(filepath.Join(build.Default.GOROOT, "src", key)); err != nil {
		return nil, fmt.Errorf("%s is a dependency", key)
	}
	return standard.Import(key)
}

func calledName(callee ast.Expr) *ast.Ident {
	switch callee := callee.(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	}
	return nil
}

func receiverOf(object types.Object) types.Type {
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		return function.Signature().Recv().Type()
	}
	return nil
}

func judge(node ast.Node, info *types.Info) {
	if declaration, ok := node.(*ast.FuncDecl); ok {
		at, name := positions.Position(declaration.Name.Pos()), declaration.Name.Name
		owner := receiverOf(info.Defs[declaration.Name])
		if pointer, ok := owner.(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		if named, ok := owner.(*types.Named); ok {
			name = named.Obj().Name() + "." + name
		}
		output.Encode(verdict{Def: at.String(), Name: name, Path: at.Filename, Line: at.Line})
	} else if call, ok := node.(*ast.CallExpr); ok && calledName(call.Fun) != nil {
		name := calledName(call.Fun)
		at := positions.Position(name.Pos())
		found := verdict{Call: name.Name, Path: at.Filename, Line: at.Line}
		if target, ok := info.Uses[name]; ok {
			found.To = positions.Position(target.Pos()).String()
			found.Virtual = receiverOf(target) != nil && types.IsInterface(receiverOf(target))
		}
		output.Encode(found)
	}
}

func main() {
	must(0, os.Chdir(os.Args[1]))
	units := load()
	for key, own := range units {
		trees := slices.Concat(own.sources, own.tests)
		info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
		units.check(key, trees, info)
		for _, tree := range trees {
			for node := range ast.Preorder(tree) {
				judge(node, info)
			}
		}
	}
}
