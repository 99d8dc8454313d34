package gpu

// A device chooses the size of its subgroups. Natively each invocation is a subgroup of its own,
// which a kernel that works for any size accepts.

// SubgroupElect is true in just one active invocation of the subgroup.
//
//gpu:instruction OpGroupNonUniformElect Subgroup
func SubgroupElect() bool { return true }

// SubgroupAll reports whether x is true in all active invocations of the subgroup.
//
//gpu:instruction OpGroupNonUniformAll Subgroup x
func SubgroupAll(x bool) bool { return x }

// SubgroupAny reports whether x is true in any active invocation of the subgroup.
//
//gpu:instruction OpGroupNonUniformAny Subgroup x
func SubgroupAny(x bool) bool { return x }

// SubgroupBallot returns a bit for each lane, set if it is active and its x is true.
//
//gpu:instruction OpGroupNonUniformBallot Subgroup x
func SubgroupBallot(x bool) UVec4 {
	if x {
		return UVec4{X: 1}
	}
	return UVec4{}
}

// SubgroupBroadcastFirst returns the x of the lowest active lane.
//
//gpu:instruction OpGroupNonUniformBroadcastFirst Subgroup x
func SubgroupBroadcastFirst[T Number](x T) T { return x }

// SubgroupShuffle returns the x of the given lane, which must be active.
//
//gpu:instruction OpGroupNonUniformShuffle Subgroup x lane
func SubgroupShuffle[T Number](x T, lane uint32) T { return x }

// SubgroupAdd returns the sum of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce add
func SubgroupAdd[T Number](x T) T { return x }

// SubgroupMul returns the product of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce mul
func SubgroupMul[T Number](x T) T { return x }

// SubgroupMin returns the minimum of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce min
func SubgroupMin[T Number](x T) T { return x }

// SubgroupMax returns the maximum of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce max
func SubgroupMax[T Number](x T) T { return x }

// SubgroupAnd returns the bitwise and of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce and
func SubgroupAnd[T Integer](x T) T { return x }

// SubgroupOr returns the bitwise or of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce or
func SubgroupOr[T Integer](x T) T { return x }

// SubgroupXor returns the bitwise exclusive or of x over the active invocations of the subgroup.
//
//gpu:intrinsic reduce xor
func SubgroupXor[T Integer](x T) T { return x }

// SubgroupInclusiveAdd returns the sum of x over the active lanes up to and including this one.
//
//gpu:intrinsic reduce add inclusive
func SubgroupInclusiveAdd[T Number](x T) T { return x }

// SubgroupExclusiveAdd returns the sum of x over the active lanes below this one.
//
//gpu:intrinsic reduce add exclusive
func SubgroupExclusiveAdd[T Number](x T) T {
	var zero T
	return zero
}
