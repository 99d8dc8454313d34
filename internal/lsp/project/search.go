package project

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front"
)

// Unit checks a file: by itself if it is a shader, and otherwise as part of one that includes it, if any does.
func (p *Project) Unit(ctx context.Context, path string) *Unit {
	if p.isStandalone(path) {
		return p.check(ctx, path)
	}
	for includer := range p.possibleIncluders(ctx, path) {
		if u := p.check(ctx, includer); slices.Contains(u.Read, path) {
			p.includers[path] = includer
			return u
		}
	}
	if ctx.Err() == nil {
		p.includers[path] = ""
	}
	return p.check(ctx, path)
}

// possibleIncluders yields the open shaders that read a header, the one that it was last checked in, and then the rest.
func (p *Project) possibleIncluders(ctx context.Context, header string) iter.Seq[string] {
	return func(yield func(string) bool) {
		last, searched := p.includers[header]
		for _, open := range slices.Sorted(maps.Keys(p.reads)) {
			if open != header && slices.Contains(p.reads[open], header) && !yield(open) {
				return
			}
		}
		if searched && (last == "" || !yield(last)) {
			return
		}
		for path, err := range p.paths(ctx, header) {
			if err == nil && path != header && p.isShader(path) && p.File(path).HasWord("include") && !yield(path) {
				return
			}
		}
	}
}

// isStandalone reports whether a file is one that nothing can include.
func (p *Project) isStandalone(path string) bool {
	f := p.File(path)
	if f == nil || f.WGSL {
		return true
	}
	_, versioned := writtenVersion(f)
	return versioned || p.findCommand(path).isOwn
}

func (p *Project) isShader(path string) bool {
	f := p.File(path)
	return f != nil && (p.isStandalone(path) || front.StageOfFile(path) != front.NoStage || f.HasWord("main", "mainImage"))
}

// IsStandalone reports whether the unit's own file is one that nothing can include.
func (u *Unit) IsStandalone() bool { return u.project.isStandalone(u.Path) }

// Units yields every shader near a file or in the workspace, and then each header that none of them
// includes. If words are given, it leaves out a file that has none. It ends with an error if it could not look everywhere.
func (p *Project) Units(ctx context.Context, near string, words ...string) iter.Seq2[*Unit, error] {
	return func(yield func(*Unit, error) bool) {
		var headers []string
		read := map[string]bool{}
		visit := func(path string) bool {
			u := p.check(ctx, path)
			for _, file := range u.Read {
				read[file] = true
			}
			return yield(u, nil)
		}
		for path, err := range p.paths(ctx, near) {
			switch {
			case err != nil:
				yield(nil, err)
				return
			case p.File(path) == nil || len(words) > 0 && !p.File(path).HasWord(words...):
			case !p.isShader(path):
				headers = append(headers, path)
			case !visit(path):
				return
			}
		}
		for _, path := range headers {
			if !read[path] && !visit(path) {
				return
			}
		}
	}
}

// otherSuffixes are those that shaders have, and the compiler takes no stage from.
var otherSuffixes = map[string]front.Stage{
	".glsl": front.NoStage, ".wgsl": front.NoStage,
	".vs": front.Vertex, ".vsh": front.Vertex, ".fs": front.Fragment, ".fsh": front.Fragment, ".gs": front.Geometry, ".gsh": front.Geometry,
}

func hasShaderSuffix(path string) bool {
	_, isOther := otherSuffixes[filepath.Ext(path)]
	return isOther || front.StageOfFile(path) != front.NoStage
}

// mostEntries bounds a search, since an editor may give a home folder as the workspace.
const mostEntries = 200_000

var errTooManyFiles = fmt.Errorf("the workspace has more than %d files; open a smaller folder", mostEntries)

// paths yields each file that may be a shader once: the buffers, those in a file's folder and in the
// one above it, those in compile commands, and then all in the workspace.
func (p *Project) paths(ctx context.Context, near string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		seen, going := map[string]bool{}, true
		offer := func(path string) bool {
			if going && ctx.Err() != nil {
				yield("", ctx.Err())
				going = false
			} else if going && !seen[path] {
				seen[path], going = true, yield(path, nil)
			}
			return going
		}
		for _, path := range p.knownPaths(near) {
			offer(path)
		}
		entries := 0
		for _, folder := range p.Folders {
			// The final separator makes the walk follow a folder that is itself a link.
			err := filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
				switch entries++; {
				case entries > mostEntries:
					return errTooManyFiles
				case err != nil: // the rest may be readable
				case entry.IsDir() && filepath.Clean(path) != folder && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
					return fs.SkipDir
				case !going || !entry.IsDir() && hasShaderSuffix(path) && !offer(path):
					return fs.SkipAll
				}
				return nil
			})
			if err != nil && going {
				yield("", err)
				return
			}
		}
	}
}

func (p *Project) knownPaths(near string) []string {
	paths := slices.Sorted(maps.Keys(p.buffers))
	if folder := filepath.Dir(near); filepath.IsAbs(near) {
		for _, folder := range [...]string{folder, filepath.Dir(folder)} {
			entries, _ := os.ReadDir(folder) // a folder that cannot be listed has none
			for _, entry := range entries {
				if !entry.IsDir() && hasShaderSuffix(entry.Name()) {
					paths = append(paths, filepath.Join(folder, entry.Name()))
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.databases)) {
		for _, e := range p.databases[name].entries {
			paths = append(paths, e.File)
		}
	}
	return paths
}

// folderOf returns the folder of the workspace that holds a file, or else the file's own.
func (p *Project) folderOf(path string) string {
	for _, folder := range p.Folders {
		if strings.HasPrefix(path, folder+string(filepath.Separator)) || !filepath.IsAbs(path) {
			return folder
		}
	}
	return filepath.Dir(path)
}
