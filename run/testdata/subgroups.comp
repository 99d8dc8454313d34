/* {"Bind": {"Out": {}},
    "Want": {"Out": {"lanes": [[6,1,0,1,1,4,1,0,1], [7,3,1,1,0,4,1,1,0], [0,0,0,0,0,0,0,0,0], [9,7,3,1,2,4,1,2,0]]}}} */
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Out { uint lanes[4][9]; };

void main() {
    uint id = gl_SubgroupInvocationID, value = id + 1;
    uint swapped = subgroupShuffleXor(id, 1), total = subgroupAdd(value) - subgroupQuadSwapDiagonal(value);
    if (id != 2)
        lanes[id] = uint[](total, subgroupInclusiveAdd(value), subgroupExclusiveAdd(value), subgroupBroadcastFirst(value), swapped,
            subgroupMax(value), uint(subgroupAllEqual(id != 2) && subgroupAny(id == 3)), subgroupBallotExclusiveBitCount(subgroupBallot(true)), uint(subgroupElect()));
}
