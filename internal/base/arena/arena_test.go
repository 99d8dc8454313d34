package arena

import (
	"slices"
	"testing"
)

func TestListsThatGrowTogetherStayApart(t *testing.T) {
	var a Arena[int]
	for range 2 { // the second time, in used memory
		a.Reset()
		var lists, want [3][]int
		for i := range 100000 {
			*a.Extend(&lists[i%3]), want[i%3] = i, append(want[i%3], i)
			if item := a.New(); *item != 0 {
				t.Fatalf("a new item is %d", *item)
			}
		}
		for i := range lists {
			if !slices.Equal(lists[i], want[i]) {
				t.Errorf("list %d has lost its items", i)
			}
		}
	}
}

func TestRoomKeepsWhatIsThere(t *testing.T) {
	for _, n := range []int{0, 1, 1000, 1 << 20} {
		for _, longer := range [][]int{Grow([]int{1, 2}, n), Reserve([]int{1, 2}, n)} {
			if !slices.Equal(longer, []int{1, 2}) || cap(longer) < 2+n {
				t.Errorf("with room for %d: %v, and a capacity of %d", n, longer, cap(longer))
			}
		}
		if list := Dense[int](n, n+1); !slices.Equal(list, make([]int, n)) {
			t.Errorf("a list of %d does not start as zeros", n)
		}
	}
}

func TestSmallListsComeInFewSizes(t *testing.T) {
	sizes := map[int]bool{}
	for n := 1; n*24 < 32<<10; n += 2 {
		list := Sparse[[3]int64](n, n)
		if len(list) != n || cap(list) > max(2*n, 42) {
			t.Fatalf("a list of %d has a length of %d and a capacity of %d", n, len(list), cap(list))
		}
		sizes[cap(list)] = true
	}
	if len(sizes) > 6 {
		t.Errorf("there are %d sizes: %v", len(sizes), sizes)
	}
}
