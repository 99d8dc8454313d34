/* {"Bind": {"head": {"value": 1, "next": {"value": 2, "next": {"value": 3}}}, "sums": [0,0,0]},
    "Want": {"Push": {"head": {"value": 2, "next": {"value": 4, "next": {"value": 6, "next": null}}}, "sums": {"at": [1,3,6]}}}} */
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { int value; Node next; };
layout(buffer_reference, std430) buffer Sums { int at[]; };
layout(push_constant) uniform Push { Node head; Sums sums; };

void main() {
    int sum = 0, i = 0;
    for (Node node = head; i < 3; node = node.next) {
        sums.at[i++] = sum += node.value;
        node.value *= 2;
    }
}
