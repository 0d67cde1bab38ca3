"""Who plays which gang, and from where: joining, changing a gang, handing it on, and leaving."""
