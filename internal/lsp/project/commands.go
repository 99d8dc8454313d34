package project

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/goshade/goshade/internal/base/fileio"
)

// command is the flags that a build has for a file.
type command struct {
	flags        []string
	folder       string // that it runs in
	fromDatabase bool
	isOwn        bool // the database has it for this very file, and not for one nearby

	sources []string
	err     error
}

// findCommand looks in a file's folder and in each above it, as clangd does. If no database has the
// file and there is no compile_flags.txt, the file borrows the flags of the nearest shader that has any.
func (p *Project) findCommand(path string) (found command) {
	var nearest *entry
	for folder, below := filepath.Dir(path), path; filepath.IsAbs(path) && folder != below; folder, below = filepath.Dir(folder), folder {
		for _, name := range [...]string{"compile_commands.json", filepath.Join("build", "compile_commands.json")} {
			found.sources = append(found.sources, filepath.Join(folder, name))
			db := p.database(filepath.Join(folder, name))
			switch {
			case db == nil:
			case db.err != nil:
				found.err = db.err
			case db.byFile[path] != nil:
				found.flags, found.folder, found.fromDatabase, found.isOwn = db.byFile[path].Arguments, db.byFile[path].Directory, true, true
				return found
			case nearest == nil:
				nearest = db.nearest(path)
			}
		}
		list := filepath.Join(folder, "compile_flags.txt")
		if found.sources = append(found.sources, list); p.File(list) != nil {
			found.flags, found.folder = flagLines(p.File(list).Bytes), folder
			return found
		}
	}
	if nearest != nil {
		found.flags, found.folder, found.fromDatabase = nearest.Arguments, nearest.Directory, true
	}
	return found
}

func flagLines(text []byte) (flags []string) {
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			flags = append(flags, line)
		}
	}
	return flags
}

// database is the shaders in a compile_commands.json.
type database struct {
	info    fs.FileInfo
	entries []*entry
	byFile  map[string]*entry
	err     error
}

type entry struct {
	Directory, File, Command string
	Arguments                []string
}

// database returns nil if there is no such file. One can be large, so it is read again only when it has changed.
func (p *Project) database(path string) *database {
	info, err := os.Stat(path)
	if err != nil {
		delete(p.databases, path)
		return nil
	}
	if db := p.databases[path]; db == nil || !db.info.ModTime().Equal(info.ModTime()) || db.info.Size() != info.Size() {
		db = &database{info: info, byFile: map[string]*entry{}}
		if err := db.read(path); err != nil {
			db.err = fmt.Errorf("%s is ignored: %w", path, err)
		}
		p.databases[path] = db
	}
	return p.databases[path]
}

func (db *database) read(path string) error {
	data, err := readRegular(path)
	if err != nil {
		return err
	}
	var entries []entry
	if err := json.Unmarshal(fileio.DecodeText(data), &entries); err != nil {
		return err
	}
	for _, e := range entries {
		if e.Directory = resolve(filepath.Dir(path), e.Directory); e.Arguments == nil {
			e.Arguments = splitCommand(e.Command)
		}
		e.File = resolve(e.Directory, e.File)
		if db.byFile[e.File] == nil && (hasShaderSuffix(e.File) || slices.ContainsFunc(e.Arguments, isCompiler)) {
			db.entries, db.byFile[e.File] = append(db.entries, &e), &e
		}
	}
	return nil
}

func isCompiler(arg string) bool {
	name := strings.TrimSuffix(filepath.Base(arg), ".exe")
	return name == "goshade" || name == "glslc" || name == "glslang" || name == "glslangValidator"
}

func (db *database) nearest(path string) (best *entry) {
	for _, e := range db.entries {
		if best == nil || commonLength(e.File, path) > commonLength(best.File, path) {
			best = e
		}
	}
	return best
}

func commonLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// splitCommand splits a command line at spaces outside quotes. A backslash escapes only a quote or
// a space, so that the paths of Windows keep theirs.
func splitCommand(line string) (args []string) {
	var arg strings.Builder
	var quote rune
	escaped := false
	for i, r := range line + " " {
		switch {
		case escaped:
			arg.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && i+1 < len(line) && strings.ContainsRune(`"' `, rune(line[i+1])):
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || !unicode.IsSpace(r):
			arg.WriteRune(r)
		case arg.Len() > 0:
			args = append(args, arg.String())
			arg.Reset()
		}
	}
	return args
}
