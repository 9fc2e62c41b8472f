<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>
  </objectgroup>
 </tile>
 <tile id="3" type="gentle_up_low"/>
 <tile id="4" type="gentle_up_high"/>
 <tile id="5" type="one_way"/>
 <tile id="6" type="water">
  <animation>
   <frame tileid="6" duration="300"/>
   <frame tileid="7" duration="300"/>
  </animation>
 </tile>
 <tile id="8" type="Door"/>
 <tile id="9">
  <objectgroup draworder="index">
   <object id="1" x="2" y="6" width="12" height="12"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="11" type="solid"/>
</tileset>
