package promise

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add the new parts of the API to its listing")

const (
	root    = "../.."
	listing = "testdata/api.txt"
)

var public = []string{".", "agent", "form", "guard", "hwp", "llm", "llm/anthropic", "llm/llmtest", "llm/openai"}

func TestTheAPIKeepsEveryLine(t *testing.T) {
	content, err := os.ReadFile(listing)
	if err != nil {
		t.Fatal(err)
	}
	promised, exported := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' }), exportedAPI(t)
	for _, line := range promised {
		if !slices.Contains(exported, line) {
			t.Errorf("this was promised, and has gone or changed:\n%s", line)
		}
	}
	added := slices.DeleteFunc(exported, func(line string) bool { return slices.Contains(promised, line) })
	if *update {
		lines := slices.Sorted(slices.Values(append(promised, added...)))
		if err := os.WriteFile(listing, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("to promise these for good, run: go test ./internal/promise -update\n%s", strings.Join(added, "\n"))
	}
}

func exportedAPI(t *testing.T) []string {
	t.Helper()
	var api lister
	for _, dir := range public {
		paths, _ := filepath.Glob(filepath.Join(root, dir, "*.go")) // the pattern is sound
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			api.file(file)
		}
	}
	return api.lines
}

// A lister spells each exported name on a line, with all of it that a caller relies on.
type lister struct {
	pkg   string
	lines []string
}

func (l *lister) add(format string, args ...any) {
	l.lines = append(l.lines, l.pkg+": "+strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (l *lister) file(file *ast.File) {
	l.pkg = file.Name.Name
	ast.Inspect(file, dropParameterNames)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			l.function(decl)
		case *ast.GenDecl:
			l.group(decl)
		}
	}
}

// dropParameterNames lets them change, as no caller sees them.
func dropParameterNames(n ast.Node) bool {
	function, ok := n.(*ast.FuncType)
	if !ok {
		return true
	}
	for _, fields := range []*ast.FieldList{function.Params, function.Results} {
		if fields == nil {
			continue
		}
		var nameless []*ast.Field
		for _, field := range fields.List {
			nameless = append(nameless, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(len(field.Names), 1))...)
		}
		fields.List = nameless
	}
	return true
}

func (l *lister) function(decl *ast.FuncDecl) {
	signature := decl.Name.Name + typeParameters(decl.Type.TypeParams) + strings.TrimPrefix(types.ExprString(decl.Type), "func")
	switch {
	case !decl.Name.IsExported():
	case decl.Recv == nil:
		l.add("func %s", signature)
	case ast.IsExported(strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*")):
		l.add("method (%s) %s", types.ExprString(decl.Recv.List[0].Type), signature)
	}
}

func typeParameters(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var spelt []string
	for _, field := range fields.List {
		for _, name := range field.Names {
			spelt = append(spelt, name.Name+" "+types.ExprString(field.Type))
		}
	}
	return "[" + strings.Join(spelt, ", ") + "]"
}

func (l *lister) group(decl *ast.GenDecl) {
	kind := ""
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			l.namedType(spec)
		case *ast.ValueSpec:
			if spec.Type != nil || spec.Values != nil { // or it repeats the one before
				kind = kindOf(spec, decl.Tok)
			}
			for _, name := range spec.Names {
				if name.IsExported() {
					l.add("%s %s %s", decl.Tok, name, kind)
				}
			}
		}
	}
}

// kindOf spells a value's type where that is written out, and a constant's text,
// which is what is stored of it.
func kindOf(spec *ast.ValueSpec, declared token.Token) (kind string) {
	if spec.Type != nil {
		kind = types.ExprString(spec.Type)
	}
	if declared != token.CONST {
		return kind
	}
	switch value := spec.Values[0].(type) {
	case *ast.CallExpr:
		return types.ExprString(value.Fun)
	case *ast.BasicLit:
		if value.Kind == token.STRING {
			return kind + " = " + value.Value
		}
	}
	return kind
}

func (l *lister) namedType(spec *ast.TypeSpec) {
	if !spec.Name.IsExported() {
		return
	}
	name := spec.Name.Name + typeParameters(spec.TypeParams)
	structure, ok := spec.Type.(*ast.StructType)
	if !ok { // an interface is one line, since a further method would break its users
		l.add("type %s %s", name, types.ExprString(spec.Type))
		return
	}
	l.add("type %s struct", name)
	for _, field := range structure.Fields.List {
		kind := types.ExprString(field.Type)
		if field.Tag != nil {
			kind += " " + field.Tag.Value
		}
		if field.Names == nil {
			l.add("type %s struct, embedded %s", name, kind)
		}
		for _, member := range field.Names {
			if member.IsExported() {
				l.add("type %s struct, %s %s", name, member, kind)
			}
		}
	}
}
