const radius = 2;
const width = 2 * radios + 1;
