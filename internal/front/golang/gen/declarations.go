package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// declarations returns package gpu as shaders see it. A function keeps its body only if that is
// what a device runs: it has no directive, and uses nothing that is native.
func declarations(root string) ([]byte, error) {
	paths, err := filepath.Glob(filepath.Join(root, "gpu", "*.go"))
	if err != nil {
		return nil, err
	}
	fset, out := token.NewFileSet(), bytes.NewBufferString(header)
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(fset, path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			if directive, keep := trim(decl); keep {
				out.WriteString("\n" + directive)
				if err := printer.Fprint(out, fset, decl); err != nil {
					return nil, err
				}
				out.WriteString("\n")
			}
		}
	}
	return out.Bytes(), nil
}

// trim strips a declaration of its comments and native parts.
func trim(decl ast.Decl) (directive string, keep bool) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		directive, decl.Doc = directiveOf(decl.Doc), nil
		name := decl.Name.Name
		if directive != "" {
			decl.Body = nil
		} else if strings.HasPrefix(name, "New") || strings.HasPrefix(name, "Dispatch") || name == "ContentsOf" {
			directive, decl.Body = "//gpu:native\n", nil
		}
		return directive, directive != "" || ast.IsExported(name)
	case *ast.GenDecl:
		if spec, ok := decl.Specs[0].(*ast.TypeSpec); ok && spec.Name.IsExported() {
			directive, decl.Doc = directiveOf(decl.Doc), nil
			if structure, ok := spec.Type.(*ast.StructType); ok {
				hideNativeFields(structure)
			}
			return directive, true
		}
	}
	return "", false
}

func hideNativeFields(structure *ast.StructType) {
	for _, field := range structure.Fields.List {
		field.Doc, field.Comment = nil, nil
		if name := field.Names[0]; !name.IsExported() {
			name.Name, field.Type = "_", &ast.Ident{Name: "*struct{}", NamePos: field.Type.Pos()}
		}
	}
}

func directiveOf(doc *ast.CommentGroup) string {
	if doc == nil {
		return ""
	}
	if i := slices.IndexFunc(doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//gpu:") }); i >= 0 {
		return doc.List[i].Text + "\n"
	}
	return ""
}
