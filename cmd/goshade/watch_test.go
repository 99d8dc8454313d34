package main

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// lines hands on each write.
type lines chan string

func (l lines) Write(text []byte) (int, error) {
	l <- string(text)
	return len(text), nil
}

// watching runs compile --watch until the test ends. It returns a function that waits until that has said something.
func watching(t *testing.T, args ...string) (await func(want string)) {
	ctx, stop := context.WithCancel(t.Context())
	said, ended := make(lines, 1000), make(chan int)
	go func() {
		ended <- execute(&console{ctx: ctx, stdout: said, stderr: said}, append([]string{"goshade", "compile", "--watch"}, args...))
	}()
	t.Cleanup(func() { stop(); <-ended })
	return func(want string) {
		t.Helper()
		for {
			select {
			case text := <-said:
				if strings.Contains(text, want) {
					return
				}
			case <-time.After(20 * time.Second):
				t.Fatalf("it never said %q", want)
			}
		}
	}
}

func rename(t *testing.T, from, to string) {
	t.Helper()
	if err := os.Rename(from, to); err != nil {
		t.Fatal(err)
	}
}

func TestWatchRedoesWhatAChangeAffects(t *testing.T) {
	inFolder(t, map[string]string{"a.vert": including(`"inc/a.h"`), "b.vert": emptyShader, "inc/a.h": ""})
	await := watching(t, "-c", "a.vert", "b.vert")
	await("2 shaders up to date")
	putFile(t, "swap", `#include "new/b.h"`)
	rename(t, "swap", "inc/a.h")
	await("cannot include")
	putFile(t, "inc/new/b.h", "layout(location = 0) out float fromTheNewFolder;")
	await("1 shader up to date")
	mustContain(t, testenv.Contents(t, "a.vert.spv"), "fromTheNewFolder")
}

func TestWatchFollowsRenamedFoldersAndRetargetedLinks(t *testing.T) {
	inFolder(t, map[string]string{
		"a.vert": including(`"now/x/a.h"`), "one/x/a.h": "", "two/x/a.h": "#error second", "three/x/a.h": "#error third",
	})
	symlink(t, "one", "now")
	await := watching(t, "a.vert")
	await("up to date")
	symlink(t, "two", "next")
	rename(t, "next", "now")
	await("second")
	rename(t, "two", "old")
	rename(t, "three", "two")
	await("third")
	putFile(t, "two/x/a.h", "#error edited")
	await("edited")
}

func TestWatchFollowsLibrariesAndLimits(t *testing.T) {
	inFolder(t, map[string]string{
		"a.vert": "#version 450\nfloat f(); void main() { gl_Position = vec4(f()); }", "limits": "",
		"lib.glsl": "#version 450\n#include \"lib.h\"\nfloat f() { return 1.0; }", "lib.h": "#error at first",
	})
	await := watching(t, "--link", "lib.glsl", "-flimit-file", "limits", "a.vert")
	await("at first")
	putFile(t, "lib.h", "")
	await("up to date")
	putFile(t, "limits", "Nonsense 1")
	await("unknown limit")
}
