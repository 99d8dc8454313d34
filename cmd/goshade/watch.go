package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/fileio"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 40 * time.Millisecond

// keepWatching does the jobs, and then those that each change affects, until the context ends.
func (b *batch) keepWatching(c *console, jobs []*job, do task) error {
	if slices.Contains(b.source.libraries, "-") || slices.ContainsFunc(b.inputs, func(in input) bool { return in.path == "-" }) {
		return errors.New("--watch cannot watch standard input")
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("--watch: %w", err)
	}
	defer events.Close()
	w := watcher{Watcher: events, jobs: jobs, folders: map[string]fs.FileInfo{}}
	if _, err := w.update(b.source.libraries); err != nil {
		return err
	}
	for due := jobs; c.context().Err() == nil; {
		failure := b.redo(c, due, do)
		if failure != nil && !errors.Is(failure, errReported) {
			return failure
		}
		switch added, err := w.update(b.source.sources); {
		case err != nil:
			return err
		case added:
			continue // a file there may have changed between its reading and now
		case failure == nil:
			fmt.Fprintf(c.stdout, "%s up to date\n", diag.Count(len(due), "shader"))
		}
		due = w.await(c.context())
	}
	return nil
}

// redo does jobs as a new run would: libraries and other files that flags name are read again.
func (b *batch) redo(c *console, jobs []*job, do task) error {
	c.files.ReleaseAll()
	b.source.resolved = false
	err := b.source.resolve(c)
	if err == nil {
		return b.runOnce(c, jobs, do)
	}
	if errors.As(err, new(*fileError)) { // a change to the file may mend it, as it cannot a bad flag
		c.printError(err)
		return errReported
	}
	return err
}

// watcher knows which jobs a change affects. It watches folders and not files, because many
// editors save by renaming a new file over the old.
type watcher struct {
	*fsnotify.Watcher
	jobs    []*job
	folders map[string]fs.FileInfo // those being watched, as they were then
	users   map[string][]*job      // by each path on the way to a source
}

// update watches the way to each job's sources, and to those that all share. It reports whether any folder is new.
func (w *watcher) update(shared []string) (added bool, err error) {
	w.users = map[string][]*job{}
	routes, wanted := map[string][]string{}, map[string]fs.FileInfo{}
	want := func(folder string) {
		if _, known := wanted[folder]; !known {
			wanted[folder], _ = os.Stat(folder) // nil if it is missing, which the folder above sees change
		}
	}
	for _, j := range w.jobs {
		sources := slices.Concat(shared, j.sources)
		for _, in := range j.inputs {
			sources = append(sources, in.path)
		}
		for _, source := range sources {
			if routes[source] == nil {
				routes[source] = routeTo(source)
			}
			for _, path := range routes[source] {
				if users := w.users[path]; len(users) == 0 || users[len(users)-1] != j {
					w.users[path] = append(users, j)
				}
				want(filepath.Dir(path))
			}
		}
	}
	return w.watchOnly(wanted)
}

func (w *watcher) watchOnly(wanted map[string]fs.FileInfo) (added bool, err error) {
	active := map[string]bool{}
	for _, folder := range w.WatchList() {
		active[folder] = true
	}
	for folder, was := range w.folders {
		if now := wanted[folder]; now == nil || !os.SameFile(was, now) || !active[folder] {
			w.Remove(folder) //nolint:errcheck // the system may have dropped it already
			delete(w.folders, folder)
		}
	}
	for folder, info := range wanted {
		if info == nil || !info.IsDir() || w.folders[folder] != nil {
			continue
		}
		switch err := w.Add(folder); {
		case err == nil:
			w.folders[folder], added = info, true
		case !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fs.ErrNotExist):
			return false, fmt.Errorf("--watch: %s: %w", folder, err)
		}
	}
	return added, nil
}

// anyGoFile stands for the sources in a folder, since a new one changes the package there.
const anyGoFile = "*.go"

// routeTo returns the absolute path, free of links, of every name that is looked up on the way to a
// file: folders, links and their targets. Renaming or replacing any of them changes what the path means.
func routeTo(path string) (route []string) {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // without a working folder, nothing was read either
		path = here + string(filepath.Separator) + path
	}
	at, rest := splitRoot(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		route, rest = append(route, next), rest[1:]
		target, err := os.Readlink(next)
		if err != nil || links == fileio.MaxLinks {
			at = next
			continue
		}
		root, names := splitRoot(target)
		if links, rest = links+1, append(names, rest...); filepath.IsAbs(target) {
			at = root
		}
	}
	if info, err := os.Stat(at); err == nil && info.IsDir() {
		route = append(route, filepath.Join(at, anyGoFile))
	}
	return route
}

// splitRoot returns the root of a path's volume, and the path's names.
func splitRoot(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.FieldsFunc(filepath.ToSlash(path[len(volume):]), func(r rune) bool { return r == '/' })
}

// await returns the jobs that the next burst of changes affects.
func (w *watcher) await(ctx context.Context) []*job {
	affected := map[*job]bool{}
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			for _, j := range w.affectedBy(event) {
				affected[j], settled = true, time.After(settleTime)
			}
		case <-w.Errors:
			return w.jobs // events were lost
		case <-settled:
			return slices.DeleteFunc(slices.Clone(w.jobs), func(j *job) bool { return !affected[j] })
		case <-ctx.Done():
			return nil
		}
	}
}

func (w *watcher) affectedBy(event fsnotify.Event) []*job {
	path := filepath.Clean(event.Name)
	switch {
	case event.Op == fsnotify.Chmod:
		return nil
	case event.Op == fsnotify.Write && w.folders[path] != nil: // on some systems, writing an output changes its folder
		return nil
	case filepath.Ext(path) == ".go":
		return slices.Concat(w.users[path], w.users[filepath.Join(filepath.Dir(path), anyGoFile)])
	}
	return w.users[path]
}
