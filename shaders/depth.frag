// Only the depths are wanted, for the map of shadows.
void main() {}
