"""What a photograph shows, as numbers from the network DINOv2-small. It needs the extra `photographs`.

`features.features_of` is the way in. The extra's libraries are imported only when it is called.
"""
