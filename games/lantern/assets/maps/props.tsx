<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="96" tileheight="104" tilecount="14" columns="0">
 <tile id="0">
  <image source="props/tree.png" width="88" height="104" />
 </tile>
 <tile id="1">
  <image source="props/door.png" width="20" height="30" />
 </tile>
 <tile id="2">
  <image source="props/cottage.png" width="96" height="88" />
 </tile>
 <tile id="3">
  <image source="props/fireplace.png" width="48" height="80" />
 </tile>
 <tile id="4">
  <image source="props/shelf.png" width="30" height="44" />
 </tile>
 <tile id="5">
  <image source="props/table.png" width="32" height="22" />
 </tile>
 <tile id="6">
  <image source="props/crystals.png" width="26" height="24" />
 </tile>
 <tile id="7">
  <image source="props/cog.png" width="48" height="48" />
 </tile>
 <tile id="8">
  <image source="props/beacon.png" width="48" height="96" />
 </tile>
 <tile id="9">
  <image source="props/banner.png" width="16" height="32" />
 </tile>
 <tile id="10">
  <image source="props/belfry.png" width="28" height="30" />
 </tile>
 <tile id="11">
  <image source="props/signpost.png" width="16" height="16" />
 </tile>
 <tile id="12">
  <image source="props/bush.png" width="40" height="18" />
 </tile>
 <tile id="13">
  <image source="props/window.png" width="18" height="20" />
 </tile>
</tileset>
