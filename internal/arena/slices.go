package arena

// Dense is make for a list of which every part is about to be used.
func Dense[T any](length, capacity int) []T {
	list := make([]T, length, capacity)
	if !prefault(list) {
		clear(list) // a page that is read before it is written faults twice
	}
	return list
}

// Grow makes room for n more items, all of which are about to be added.
func Grow[T any](list []T, n int) []T { return grow(list, n, n) }

// Reserve makes room for a generous guess at how many more items will be added.
// Unlike slices.Grow it leaves the end of that room untouched, so that costs nothing.
func Reserve[T any](list []T, guess int) []T { return grow(list, guess, guess-guess/3) }

func grow[T any](list []T, room, likely int) []T {
	if cap(list)-len(list) >= room {
		return list
	}
	const least = 64 // each smaller size on the way would take a page of its own from the allocator
	longer := make([]T, len(list)+likely, max(len(list)+room, cap(list)+cap(list)/2, least))
	prefault(longer)
	return longer[:copy(longer, list)]
}
