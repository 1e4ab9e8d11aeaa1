place: the weir
