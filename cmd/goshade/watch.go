package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/goshade/goshade/internal/base/diag"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 40 * time.Millisecond

// watchedSources returns the paths at which a change could alter a job's result, those of missing files too.
func watchedSources(inputs []input, units []*unit) []string {
	var paths []string
	for _, in := range inputs {
		paths = append(paths, in.path)
	}
	for _, u := range units {
		if u.started {
			paths = slices.Concat(paths, u.FilesRead(), u.FilesMissed(), u.sources)
		}
	}
	var absolute []string
	for _, path := range paths {
		path, _ = filepath.Abs(path) // without a working folder, nothing was read either
		folder, name := filepath.Split(path)
		// Events name a file by the path that its folder was first watched under.
		if real, err := filepath.EvalSymlinks(folder); err == nil {
			path = filepath.Join(real, name)
		}
		absolute = append(absolute, path)
		if real, err := filepath.EvalSymlinks(path); err == nil {
			absolute = append(absolute, real)
		}
	}
	return absolute
}

// keepWatching watches folders and not files, because many editors save by renaming a new file over the old.
func (b *batch) keepWatching(c *console, jobs []*job, do task) error {
	if slices.ContainsFunc(b.inputs, func(in input) bool { return in.path == "-" }) {
		return errors.New("--watch cannot watch standard input")
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("--watch: %w", err)
	}
	defer watcher.Close()
	for _, j := range jobs {
		j.sources = watchedSources(j.inputs, nil)
	}
	if _, err := watchFolders(watcher, jobs); err != nil {
		return fmt.Errorf("--watch: %w", err)
	}
	for due := jobs; c.context().Err() == nil; {
		failure := b.runOnce(c, due, do)
		added, err := watchFolders(watcher, due)
		switch {
		case err != nil:
			return fmt.Errorf("--watch: %w", err)
		case added:
			continue // a file there may have changed between its reading and now
		case failure == nil:
			fmt.Fprintf(c.stdout, "%s up to date\n", diag.Count(len(due), "shader"))
		}
		due = awaitChange(c, watcher, jobs)
	}
	return nil
}

// watchFolders watches each source's folder or, if that is missing, the nearest above. It reports whether any is new.
func watchFolders(watcher *fsnotify.Watcher, jobs []*job) (added bool, err error) {
	watched := map[string]bool{}
	for _, folder := range watcher.WatchList() {
		watched[folder] = true
	}
	for _, j := range jobs {
		for _, path := range j.sources {
			for folder := filepath.Dir(path); !watched[folder]; folder = filepath.Dir(folder) {
				if err = watcher.Add(folder); err == nil {
					watched[folder], added = true, true
					break
				}
				if !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
					return false, fmt.Errorf("%s: %w", folder, err)
				}
			}
		}
	}
	return added, nil
}

// awaitChange returns the jobs that the next burst of changes affects.
func awaitChange(c *console, watcher *fsnotify.Watcher, jobs []*job) []*job {
	affected := map[*job]bool{}
	var settled <-chan time.Time
	for {
		select {
		case event := <-watcher.Events:
			for _, j := range jobs {
				if event.Op != fsnotify.Chmod && j.dependsOn(event.Name) {
					affected[j], settled = true, time.After(settleTime)
				}
			}
		case <-watcher.Errors:
			return jobs // events were lost
		case <-settled:
			return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return !affected[j] })
		case <-c.context().Done():
			return nil
		}
	}
}

// dependsOn reports whether path is a source of the job, or a folder above one.
func (j *job) dependsOn(path string) bool {
	return slices.ContainsFunc(j.sources, func(source string) bool {
		rest, found := strings.CutPrefix(source, path)
		return found && (rest == "" || rest[0] == filepath.Separator)
	})
}
